//! The loops over one leaf or node. The plain form says what each does.

#[cfg(vectors)]
use fearless_simd::prelude::*;

use super::line::Line;
use crate::Element;
use crate::invariant::InBounds;
use crate::simd::Simd;
use crate::tree::{Node, Tree};

/// The elements of a leaf.
pub const LEAF: usize = 8;

/// Each cell has the intercept and the slope of a line.
pub type Nodes<T> = [Node<[T; 2]>];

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
    let none = T::Eight::<S>::splat(simd, T::ZERO);
    let mut sums = none;
    for (node, slot) in tree.path_up(leaf) {
        for (first, lines) in [0, 8].into_iter().zip(nodes.at(node).as_flattened().chunks(8)) {
            let slots = T::Eight::<S>::from_fn(simd, |lane| T::wrap((first + lane as i64) / 2));
            let lines = T::Eight::<S>::from_slice(simd, lines);
            sums += slots.simd_lt(T::wrap(slot as i64)).select(lines, none);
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
    let mask = T::Eight::<S>::from_slice(simd, crate::simd::from_lane(from));
    let terms = T::Eight::<S>::from_fn(simd, |lane| ramp.at(lane));
    (T::Eight::<S>::from_slice(simd, leaf) + (terms & mask)).store_slice(leaf);
}
