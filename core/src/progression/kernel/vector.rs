use fearless_simd::prelude::*;

use crate::Element;
use crate::progression::line::Line;
use crate::simd::from_lane;
use crate::sizes::PROGRESSION_LEAF as LEAF;
use crate::tree::Node;

#[inline(always)]
pub fn add_line<T: Element, S: Simd>(simd: S, node: &mut [Node<T>; 2], from: usize, line: Line<T>) {
    add_masked(simd, &mut node[0], from, Line { intercept: line.intercept, slope: T::ZERO });
    add_masked(simd, &mut node[1], from, Line { intercept: line.slope, slope: T::ZERO });
}

#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    add_masked(simd, leaf, from, ramp);
}

#[inline(always)]
fn add_masked<T: Element, S: Simd>(simd: S, cells: &mut [T; 8], from: usize, ramp: Line<T>) {
    let lanes = T::Fixed::<S>::LEN;
    let mut terms = T::Fixed::<S>::from_fn(simd, |lane| ramp.at(lane));
    for (cells, mask) in cells.chunks_exact_mut(lanes).zip(from_lane::<T>(from).chunks_exact(lanes))
    {
        let mask = T::Fixed::<S>::from_slice(simd, mask);
        (T::Fixed::<S>::from_slice(simd, cells) + (terms & mask)).store_slice(cells);
        terms += ramp.slope.times(lanes);
    }
}
