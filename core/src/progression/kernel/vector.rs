use fearless_simd::prelude::*;

use crate::Element;
use crate::progression::line::Line;
use crate::simd::from_lane;
use crate::sizes::PROGRESSION_LEAF as LEAF;
use crate::tree::Node;

#[inline(always)]
pub fn sum_before<T: Element, S: Simd>(
    simd: S,
    nodes: &[Node<[T; 2]>],
    path: impl Iterator<Item = (usize, usize)>,
) -> Line<T> {
    let lanes = T::Fixed::<S>::LEN;
    let mut sums = T::Fixed::<S>::splat(simd, T::ZERO);
    for (node, slot) in path {
        let lines = nodes[node].as_flattened().chunks_exact(lanes);
        let masks = from_lane::<T, 16>(2 * slot).chunks_exact(lanes);
        for (lines, mask) in lines.zip(masks) {
            sums += T::Fixed::<S>::from_slice(simd, lines) & !T::Fixed::<S>::from_slice(simd, mask);
        }
    }
    sums.as_slice().as_chunks().0.iter().copied().fold(Line::default(), Line::plus)
}

#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    let lanes = T::Fixed::<S>::LEN;
    let mut terms = T::Fixed::<S>::from_fn(simd, |lane| ramp.at(lane));
    for (cells, mask) in
        leaf.chunks_exact_mut(lanes).zip(from_lane::<T, LEAF>(from).chunks_exact(lanes))
    {
        let mask = T::Fixed::<S>::from_slice(simd, mask);
        (T::Fixed::<S>::from_slice(simd, cells) + (terms & mask)).store_slice(cells);
        terms += ramp.slope.times(lanes);
    }
}
