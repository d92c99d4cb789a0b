//! The frames of a group of blocks, as two vectors of eight.

use core::ops::Range;

use fearless_simd::{prelude::*, u8x16};

use super::{Eight, GROUP, from_lane, load, splat};
use crate::Element;
use crate::kernel::Frames;

/// The most blocks that are classified before any is scanned: as many as a byte can number.
const ROUND: usize = 256;

/// The stores are whole ones, because a load that follows a masked store has to wait for it.
#[inline(always)]
pub fn raise<T: Element, S: Simd>(
    simd: S,
    frames: &mut [Frames<T>],
    blocks: Range<usize>,
    amount: T,
) {
    let groups = &mut frames[blocks.start / GROUP..blocks.end.div_ceil(GROUP)];
    let Some((last, others)) = groups.split_last_mut().filter(|_| !blocks.is_empty()) else {
        return;
    };
    let everywhere = [splat(simd, amount); 2];
    let mut amounts = from_block::<T, S>(simd, everywhere, blocks.start % GROUP);
    for group in others {
        raise_group(simd, group, amounts);
        amounts = everywhere;
    }
    let past_end = from_block::<T, S>(simd, amounts, (blocks.end - 1) % GROUP + 1);
    raise_group(simd, last, [amounts[0] - past_end[0], amounts[1] - past_end[1]]);
}

#[inline(always)]
fn raise_group<T: Element, S: Simd>(
    simd: S,
    [lows, ..]: &mut Frames<T>,
    amounts: [Eight<T, S>; 2],
) {
    for (lows, amounts) in lows.as_chunks_mut::<8>().0.iter_mut().zip(amounts) {
        (load(simd, lows) + amounts).store_slice(lows);
    }
}

/// The `amounts` of a group, with zeros for the blocks before `first`.
#[inline(always)]
fn from_block<T: Element, S: Simd>(
    simd: S,
    amounts: [Eight<T, S>; 2],
    first: usize,
) -> [Eight<T, S>; 2] {
    let (front, back) = (first.min(8), first.saturating_sub(8));
    [amounts[0] & from_lane::<T, S>(simd, front), amounts[1] & from_lane::<T, S>(simd, back)]
}

/// Lists the straddling blocks first, with no branch, since they are hard to predict.
#[inline(always)]
pub fn classify<T: Element, S: Simd>(
    simd: S,
    frames: &[Frames<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize, &Frames<T>),
) -> usize {
    let (mut first, end) = (blocks.start / GROUP, blocks.end.div_ceil(GROUP));
    let (mut inside, mut count) = (u64::MAX << (blocks.start % GROUP), 0);
    while first < end {
        let round = &frames[first..end.min(first + ROUND / GROUP)];
        let (mut list, mut listed) = ([0; ROUND + GROUP], 0);
        let mut offsets = u8x16::from_fn(simd, |offset| offset as u8);
        let (mut reaching, mut straddling) = (0, 0);
        for group in round {
            let (high_reaches, low_is_below) = compare(simd, group, threshold);
            reaching = high_reaches & inside;
            straddling = reaching & low_is_below;
            let found = offsets.compress(SimdMask::from_bitmask(simd, straddling));
            found.store_slice(&mut list[listed % ROUND..][..GROUP]);
            listed += straddling.count_ones() as usize;
            count += reaching.count_ones() as usize;
            (inside, offsets) = (u64::MAX, offsets + GROUP as u8);
        }
        // The last group may go past the end.
        let kept = (blocks.end - (first + round.len() - 1) * GROUP).min(GROUP);
        listed -= (straddling >> kept).count_ones() as usize;
        count -= (reaching >> kept).count_ones() as usize;
        for offset in list[..listed].iter().map(|&offset| usize::from(offset)) {
            straddles(first * GROUP + offset, &round[offset / GROUP]);
        }
        first += ROUND / GROUP;
    }
    count
}

/// A bit for each block whose high bound reaches `threshold`, and for each whose low one does not.
#[inline(always)]
fn compare<T: Element, S: Simd>(
    simd: S,
    [lows, spreads, ..]: &Frames<T>,
    threshold: T,
) -> (u64, u64) {
    let (threshold, mut high_reaches, mut low_is_below) = (splat(simd, threshold), 0, 0);
    for lane in [0, 8] {
        let (lows, spreads) = (load(simd, &lows[lane..][..8]), load(simd, &spreads[lane..][..8]));
        high_reaches |= (lows + spreads).simd_ge(threshold).to_bitmask() << lane;
        low_is_below |= lows.simd_lt(threshold).to_bitmask() << lane;
    }
    (high_reaches, low_is_below)
}
