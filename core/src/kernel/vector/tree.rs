//! One masked vector operation for each tree node.

use fearless_simd::{i64x8, prelude::*};

use super::{Eight, from_lane, load, splat};
use crate::Element;
use crate::polygons::Motion;
use crate::tree::Node;

#[inline(always)]
pub fn add_line<T: Element, S: Simd>(simd: S, node: &mut [Node<T>; 2], from: usize, line: [T; 2]) {
    let mask = from_lane::<T, S>(simd, from);
    for (cells, term) in node.iter_mut().zip(line) {
        (load(simd, cells) + (splat(simd, term) & mask)).store_slice(cells);
    }
}

#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut Node<T>, from: usize, first: T, step: T) {
    let slots = Eight::<T, S>::from_fn(simd, |slot| T::wrap(slot as u64));
    let terms = slots * splat(simd, step) + splat(simd, first);
    (load(simd, leaf) + (terms & from_lane::<T, S>(simd, from))).store_slice(leaf);
}

#[inline(always)]
pub fn compose<S: Simd>(simd: S, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    let mask = from_lane::<i64, S>(simd, from);
    let old = i64x8::load_array_ref(simd, node);
    ((old ^ (mask & mirror)) + (mask & motion.0.wrapping_sub(mirror))).store_array(node);
}
