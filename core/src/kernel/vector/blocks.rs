//! The frames of eight blocks at a time.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::{GROUP, load, splat};
use crate::Element;
use crate::kernel::Frames;

#[inline(always)]
pub fn raise<T: Element, S: Simd>(
    simd: S,
    frames: &mut [Frames<T>],
    blocks: Range<usize>,
    amount: T,
) {
    // The elements fit, so a low can pass only the bottom of `T`, and a high only the top.
    let floor = splat(simd, T::min_value().minus(amount.min(T::ZERO)));
    let ceiling = splat(simd, T::max_value().minus(amount.max(T::ZERO)));
    let amount = splat(simd, amount);
    let first = blocks.start / GROUP;
    for (group, [lows, highs, origins, _]) in
        (first..).zip(&mut frames[first..blocks.end.div_ceil(GROUP)])
    {
        let inside = <super::Eight<T, S> as SimdBase<S>>::Mask::from_bitmask(
            simd,
            within(&blocks, group * GROUP),
        );
        let (low, high, origin) = (load(simd, lows), load(simd, highs), load(simd, origins));
        inside.select(low.max(floor) + amount, low).store_slice(lows);
        inside.select(high.min(ceiling) + amount, high).store_slice(highs);
        inside.select(origin + amount, origin).store_slice(origins);
    }
}

#[inline(always)]
pub fn classify<T: Element, S: Simd>(
    simd: S,
    frames: &[Frames<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize),
) -> usize {
    let (threshold, mut reaching) = (splat(simd, threshold), 0);
    let mut start = blocks.start / GROUP * GROUP;
    for groups in frames[start / GROUP..blocks.end.div_ceil(GROUP)].chunks(64 / GROUP) {
        let (mut high, mut straddling) = (0, 0u64);
        for [lows, highs, ..] in groups.iter().rev() {
            let reaches = load(simd, highs).simd_ge(threshold);
            high = high << GROUP | reaches.to_bitmask();
            straddling = straddling.rotate_left(GROUP as u32)
                ^ (reaches & load(simd, lows).simd_lt(threshold)).to_bitmask();
        }
        reaching += (high & within(&blocks, start)).count_ones() as usize;
        straddling &= within(&blocks, start);
        while straddling != 0 {
            straddles(start + straddling.trailing_zeros() as usize);
            straddling &= straddling - 1;
        }
        start += 64;
    }
    reaching
}

/// A bit for each of the 64 blocks from `start` that is in `blocks`. `start` is before their end.
#[inline(always)]
fn within(blocks: &Range<usize>, start: usize) -> u64 {
    u64::MAX << blocks.start.saturating_sub(start)
        & u64::MAX >> (start + 64).saturating_sub(blocks.end)
}
