//! The frames of eight blocks at a time.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::{Eight, GROUP, from_lane, load, splat};
use crate::Element;
use crate::kernel::Frames;

#[inline(always)]
pub fn raise<T: Element, S: Simd>(
    simd: S,
    frames: &mut [Frames<T>],
    blocks: Range<usize>,
    amount: T,
) {
    let (fall, rise) = (splat(simd, amount.min(T::ZERO)), splat(simd, amount.max(T::ZERO)));
    let first = blocks.start / GROUP;
    let mut inside = from_lane::<T, S>(simd, blocks.start % GROUP);
    let Some((last, others)) = frames[first..blocks.end.div_ceil(GROUP)].split_last_mut() else {
        return;
    };
    for group in others {
        raise_group(simd, group, fall & inside, rise & inside);
        inside = splat(simd, T::ALL_ONES);
    }
    let inside = inside - (inside & from_lane::<T, S>(simd, (blocks.end - 1) % GROUP + 1));
    raise_group(simd, last, fall & inside, rise & inside);
}

/// The elements fit, so a low can pass only the bottom of `T`, and a high only the top. The stores
/// are whole ones, because a load that follows a masked store has to wait for it.
#[inline(always)]
fn raise_group<T: Element, S: Simd>(
    simd: S,
    [lows, highs, origins, _]: &mut Frames<T>,
    fall: Eight<T, S>,
    rise: Eight<T, S>,
) {
    (load(simd, lows).max(splat(simd, T::min_value()) - fall) + (fall + rise)).store_slice(lows);
    (load(simd, highs).min(splat(simd, T::max_value()) - rise) + (fall + rise)).store_slice(highs);
    (load(simd, origins) + (fall + rise)).store_slice(origins);
}

#[inline(always)]
pub fn classify<T: Element, S: Simd>(
    simd: S,
    frames: &[Frames<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize, &Frames<T>),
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
            let offset = straddling.trailing_zeros() as usize;
            straddles(start + offset, &groups[offset / GROUP]);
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
