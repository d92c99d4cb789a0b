//! One masked vector operation for each tree node.

use fearless_simd::{i64x8, prelude::*};

use super::{FAN_OUT, Lane};
use crate::Element;
use crate::polygons::Motion;
use crate::tree::Node;

/// The slot in its node of each lane.
#[inline(always)]
fn slots<T: Element, S: Simd>(simd: S, slot_of_lane: impl Fn(usize) -> usize) -> T::Eight<S> {
    SimdBase::from_fn(simd, |lane| T::wrap(slot_of_lane(lane) as u64))
}

#[inline(always)]
pub fn add_pair<T: Element, S: Simd>(simd: S, node: &mut Node<[T; 2]>, from: usize, pair: [T; 2]) {
    let pairs = <T as Lane>::Eight::from_fn(simd, |lane| pair[lane % 2]);
    for (half, cells) in node.as_flattened_mut().chunks_exact_mut(FAN_OUT).enumerate() {
        let slots = slots::<T, S>(simd, |lane| (half * FAN_OUT + lane) / 2);
        add_from(simd, cells, slots, from, pairs);
    }
}

#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut Node<T>, from: usize, first: T, step: T) {
    let slots = slots::<T, S>(simd, |lane| lane);
    let splat = |value| <T as Lane>::Eight::simd_from(simd, value);
    add_from(simd, leaf, slots, from, slots * splat(step) + splat(first));
}

#[inline(always)]
pub fn compose<S: Simd>(simd: S, node: &mut Node<i64>, from: usize, motion: Motion) {
    let (old, mirror) = (i64x8::load_array_ref(simd, node), motion.mirror_mask());
    let new = (old ^ mirror) + motion.0.wrapping_sub(mirror);
    slots::<i64, S>(simd, |lane| lane).simd_ge(from as i64).select(new, old).store_array(node);
}

/// Adds `terms` to the eight `cells` whose slot is `from` or later.
#[inline(always)]
fn add_from<T: Element, S: Simd>(
    simd: S,
    cells: &mut [T],
    slots: T::Eight<S>,
    from: usize,
    terms: T::Eight<S>,
) {
    let old = <T as Lane>::Eight::from_slice(simd, cells);
    let from = <T as Lane>::Eight::simd_from(simd, T::wrap(from as u64));
    slots.simd_ge(from).select(old + terms, old).store_slice(cells);
}
