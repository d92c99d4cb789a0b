//! The bounds of eight blocks at a time.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::{Lane, bits_within};
use crate::Element;

#[inline(always)]
pub fn raise<T: Element, S: Simd>(
    simd: S,
    [lows, highs, origins]: [&mut [T]; 3],
    blocks: Range<usize>,
    amount: T,
) {
    let groups = blocks.start / 8..blocks.end.div_ceil(8);
    let lows = &mut lows.as_chunks_mut::<8>().0[groups.clone()];
    let highs = &mut highs.as_chunks_mut::<8>().0[groups.clone()];
    let origins = &mut origins.as_chunks_mut::<8>().0[groups.clone()];
    let splat = |value| <T as Lane>::Eight::simd_from(simd, value);
    let load = |values: &[T]| <T as Lane>::Eight::from_slice(simd, values);

    // The elements fit, so a low can pass only the bottom of `T`, and a high only the top.
    let floor = splat(T::min_value().minus(amount.min(T::ZERO)));
    let ceiling = splat(T::max_value().minus(amount.max(T::ZERO)));
    let (start, end) = (splat(T::wrap(blocks.start as u64)), splat(T::wrap(blocks.end as u64)));
    let mut lanes =
        <T as Lane>::Eight::from_fn(simd, |lane| T::wrap((8 * groups.start + lane) as u64));
    for ((lows, highs), origins) in lows.iter_mut().zip(highs).zip(origins) {
        let inside = lanes.simd_ge(start) & lanes.simd_lt(end);
        let (low, high, origin) = (load(lows), load(highs), load(origins));
        inside.select(low.max(floor) + splat(amount), low).store_slice(lows);
        inside.select(high.min(ceiling) + splat(amount), high).store_slice(highs);
        inside.select(origin + splat(amount), origin).store_slice(origins);
        lanes += splat(T::wrap(8));
    }
}

#[inline(always)]
pub fn classify<T: Element, S: Simd>(
    simd: S,
    lows: &[T],
    highs: &[T],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize),
) -> usize {
    let threshold = <T as Lane>::Eight::simd_from(simd, threshold);
    let (mut reaching, mut start) = (0, blocks.start / 8 * 8);
    while start < blocks.end {
        let width = (blocks.end - start).next_multiple_of(8).min(64);
        let (mut high, mut low) = (0, 0);
        let (lows, highs) =
            (lows[start..][..width].as_chunks::<8>().0, highs[start..][..width].as_chunks::<8>().0);
        for (group, (lows, highs)) in lows.iter().zip(highs).enumerate() {
            low |= <T as Lane>::Eight::from_slice(simd, lows).simd_ge(threshold).to_bitmask()
                << (8 * group);
            high |= <T as Lane>::Eight::from_slice(simd, highs).simd_ge(threshold).to_bitmask()
                << (8 * group);
        }
        high &= bits_within(&blocks, start, 64);
        reaching += high.count_ones() as usize;
        let mut straddling = high & !low;
        while straddling != 0 {
            straddles(start + straddling.trailing_zeros() as usize);
            straddling &= straddling - 1;
        }
        start += 64;
    }
    reaching
}
