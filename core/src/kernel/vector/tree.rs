//! One masked vector operation for each tree node.

use fearless_simd::{i64x8, prelude::*};

use super::{Eight, FAN_OUT, load, splat};
use crate::Element;
use crate::polygons::Motion;
use crate::tree::Node;

#[inline(always)]
pub fn add_line<T: Element, S: Simd>(simd: S, node: &mut [Node<T>; 2], from: usize, line: [T; 2]) {
    let mask = from_slot::<T, S>(simd, from);
    for (cells, term) in node.iter_mut().zip(line) {
        (load(simd, cells) + (splat(simd, term) & mask)).store_slice(cells);
    }
}

#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut Node<T>, from: usize, first: T, step: T) {
    let slots = Eight::<T, S>::from_fn(simd, |slot| T::wrap(slot as u64));
    let terms = slots * splat(simd, step) + splat(simd, first);
    (load(simd, leaf) + (terms & from_slot::<T, S>(simd, from))).store_slice(leaf);
}

#[inline(always)]
pub fn compose<S: Simd>(simd: S, node: &mut Node<i64>, from: usize, motion: Motion) {
    let (mask, mirror) = (from_slot::<i64, S>(simd, from), motion.mirror_mask());
    let old = i64x8::load_array_ref(simd, node);
    ((old ^ (mask & mirror)) + (mask & motion.0.wrapping_sub(mirror))).store_array(node);
}

/// All ones in the lanes from `slot` on. A load is cheaper than a broadcast and a comparison.
#[inline(always)]
fn from_slot<T: Element, S: Simd>(simd: S, slot: usize) -> Eight<T, S> {
    static STEP: [[u64; FAN_OUT]; 2] = [[0; FAN_OUT], [u64::MAX; FAN_OUT]];
    let lanes: &[T] = bytemuck::must_cast_slice(STEP.as_flattened());
    load(simd, &lanes[lanes.len() / 2 - slot..][..FAN_OUT])
}
