//! The loops over one leaf or node. The plain form says what each does.

#[cfg(vectors)]
use fearless_simd::prelude::*;

use super::cells::{LEAF, Nodes};
use super::line::Line;
use crate::Element;
use crate::invariant::InBounds;
use crate::simd::Simd;
use crate::tree::Tree;

/// The sum of the lines that come before the path to `leaf`, in each node on it.
#[cfg(not(vectors))]
#[inline(always)]
pub fn before<T: Element>(_: impl Simd, nodes: &Nodes<T>, tree: Tree, leaf: usize) -> Line<T> {
    tree.path_up(leaf).fold(Line::default(), |sum, (node, slot)| {
        nodes.at(node).at(..slot).iter().copied().fold(sum, Line::plus)
    })
}

#[cfg(vectors)]
#[inline(always)]
pub fn before<T: Element, S: Simd>(simd: S, nodes: &Nodes<T>, tree: Tree, leaf: usize) -> Line<T> {
    let lanes = T::Fixed::<S>::LEN;
    let none = T::Fixed::<S>::splat(simd, T::ZERO);
    let mut sums = none;
    for (node, slot) in tree.path_up(leaf) {
        let slot = T::Fixed::<S>::splat(simd, T::wrap(slot as i64));
        let vectors = nodes.at(node).as_flattened().chunks_exact(lanes);
        for (first, lines) in (0..).step_by(lanes).zip(vectors) {
            let slots = T::Fixed::<S>::from_fn(simd, |lane| T::wrap((first + lane) as i64 / 2));
            sums += slots.simd_lt(slot).select(T::Fixed::<S>::from_slice(simd, lines), none);
        }
    }
    sums.as_slice().as_chunks().0.iter().copied().fold(Line::default(), Line::plus)
}

/// Adds `ramp`, taken at each slot, to the values of `leaf` from slot `from` on.
#[cfg(not(vectors))]
pub fn add_ramp<T: Element>(_: impl Simd, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    for (slot, cell) in (from..).zip(leaf.at_mut(from..)) {
        *cell = cell.plus(ramp.at(slot));
    }
}

#[cfg(vectors)]
#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    let lanes = T::Fixed::<S>::LEN;
    let masks = crate::simd::from_lane::<T>(from).chunks_exact(lanes);
    let mut terms = T::Fixed::<S>::from_fn(simd, |lane| ramp.at(lane));
    for (cells, mask) in leaf.chunks_exact_mut(lanes).zip(masks) {
        let mask = T::Fixed::<S>::from_slice(simd, mask);
        (T::Fixed::<S>::from_slice(simd, cells) + (terms & mask)).store_slice(cells);
        terms += ramp.slope.times(lanes);
    }
}
