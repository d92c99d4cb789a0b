use fearless_simd::prelude::*;

use crate::Element;
use crate::progression::cells::LEAF;
use crate::progression::line::Line;
use crate::simd::from_lane;
use crate::tree::Node;

#[inline(always)]
pub fn sum_before<T: Element, S: Simd>(
    simd: S,
    nodes: &[Node<[T; 2]>],
    path: impl Iterator<Item = (usize, usize)>,
) -> Line<T> {
    let lanes = T::Fixed::<S>::LEN;
    let none = T::Fixed::<S>::splat(simd, T::ZERO);
    let mut sums = none;
    for (node, slot) in path {
        let slot = T::Fixed::<S>::splat(simd, T::wrap(slot as i64));
        for (first, lines) in
            (0..).step_by(lanes).zip(nodes[node].as_flattened().chunks_exact(lanes))
        {
            let slots = T::Fixed::<S>::from_fn(simd, |lane| T::wrap((first + lane) as i64 / 2));
            sums += slots.simd_lt(slot).select(T::Fixed::<S>::from_slice(simd, lines), none);
        }
    }
    sums.as_slice().as_chunks().0.iter().copied().fold(Line::default(), Line::plus)
}

#[inline(always)]
pub fn add_ramp<T: Element, S: Simd>(simd: S, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    let lanes = T::Fixed::<S>::LEN;
    let mut terms = T::Fixed::<S>::from_fn(simd, |lane| ramp.at(lane));
    for (cells, mask) in leaf.chunks_exact_mut(lanes).zip(from_lane::<T>(from).chunks_exact(lanes))
    {
        let mask = T::Fixed::<S>::from_slice(simd, mask);
        (T::Fixed::<S>::from_slice(simd, cells) + (terms & mask)).store_slice(cells);
        terms += ramp.slope.times(lanes);
    }
}
