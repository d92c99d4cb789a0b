//! Counts in full blocks, 64 at a time and a bit each, since which straddle is hard to predict.
//!
//! Each step of a search is taken in all the blocks before the next, so that their loads overlap.

use core::num::NonZero;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::vector::{Native, number, ones};
use crate::Element;
use crate::array::Words;
use crate::heights::blocks::{Blocks, Residual};
use crate::heights::frame::Group;
use crate::heights::ledger::Effort;
use crate::sizes::{BLOCK_LIMITS, GROUP, PIVOTS};

#[inline(always)]
pub fn count<T: Element, R: Residual, S: Simd>(
    simd: S,
    blocks: &Blocks<T, R, impl Words>,
    mut range: Range<usize>,
    threshold: T,
) -> (usize, Effort) {
    // This spares a short range the work that is hoisted out of the loop.
    if range.is_empty() {
        return Default::default();
    }
    let mut count = 0;
    let mut effort = Effort::default();
    while !range.is_empty() {
        let first = range.start / GROUP * GROUP;
        let end = range.end.min(first + 64);
        let groups = &blocks.groups[first / GROUP..end.div_ceil(GROUP)];
        let [short, below, sorted] = classify(simd, groups, threshold);
        let reaching = !short & u64::MAX << (range.start - first) & u64::MAX >> (first + 64 - end);
        count += blocks.plan.start_of(reaching.count_ones() as usize);
        range.start = end;

        let straddling = reaching & below;
        if straddling == 0 {
            continue;
        }
        effort.earned += size_of::<R>() * straddling.count_ones() as usize;
        let chosen = |set| Chosen { simd, blocks, first, set, threshold };
        if straddling & sorted != 0 {
            count -= chosen(straddling & sorted).search();
        }
        if let Some(last) = (straddling & !sorted).checked_ilog2() {
            effort.missed = first + last as usize + 1;
            count -= chosen(straddling & !sorted).scan();
        }
    }
    (count, effort)
}

/// The blocks whose greatest element is below `threshold`, whose least is, and that are sorted.
#[inline(always)]
fn classify<T: Element, S: Simd>(simd: S, groups: &[Group<T>], threshold: T) -> [u64; 3] {
    let [mut short, mut below, mut sorted] = [0; 3];
    for group in groups.iter().rev() {
        let lows = T::Eight::<S>::from_slice(simd, &group.lows);
        let highs = lows + T::Eight::<S>::from_slice(simd, &group.spreads);
        short = (short << GROUP) + highs.simd_lt(threshold).to_bitmask();
        below = (below << GROUP) + lows.simd_lt(threshold).to_bitmask();
        sorted = (sorted << GROUP) + group.sorted.cast::<u64>();
    }
    [short, below, sorted]
}

/// Some of the 64 blocks from `first` on, in which to count the elements below `threshold`.
struct Chosen<'a, T: Element, R: Residual, W: Words, S> {
    simd: S,
    blocks: &'a Blocks<T, R, W>,
    first: usize,
    set: u64,
    threshold: T,
}

impl<T: Element, R: Residual, W: Words, S: Simd> Chosen<'_, T, R, W, S> {
    #[inline(always)]
    fn scan(&self) -> usize {
        const RUN: usize = BLOCK_LIMITS[0];
        let blocks = self.blocks;
        let zeros = Native::<R, S>::splat(self.simd, R::ZERO);
        // Two sums, so that one addition need not wait for the last. Their total must fit `R`.
        let mut sums = [zeros; 2];
        let mut seen = 0;
        let mut count = 0;
        for block in members(self.set) {
            if seen > number(R::max_value()) - BLOCK_LIMITS[1] {
                count += number((sums[0] + sums[1]).reduce_sum());
                sums = [zeros; 2];
                seen = 0;
            }
            seen += blocks.plan.width();
            let key = blocks.frame(self.first + block).residual(self.threshold);
            let key = Native::<R, S>::splat(self.simd, key);
            for run in blocks.residuals[blocks.full_span(self.first + block)].as_chunks::<RUN>().0 {
                for (step, vector) in run.chunks_exact(Native::<R, S>::LEN).enumerate() {
                    let vector = Native::<R, S>::from_slice(self.simd, vector);
                    sums[step % 2] -= ones(vector.simd_lt(key), key);
                }
            }
        }
        count + number((sums[0] + sums[1]).reduce_sum())
    }

    /// The pivots leave a sixteenth of each block, which is halved until it is short, and scanned.
    #[inline(always)]
    fn search(&self) -> usize {
        let blocks = self.blocks;
        // For each block, the residual of the threshold, and how many runs are known to be below.
        let mut keys = [R::ZERO; 64];
        let mut passed = [R::ZERO; 64];
        let mut run = blocks.plan.width() / (PIVOTS + 1);
        for group in groups_of(self.set) {
            let frames = &blocks.groups[self.first / GROUP + group];
            let keys = &mut keys[group * GROUP..][..GROUP];
            for (lane, key) in keys.iter_mut().enumerate() {
                *key = frames.frame(lane).residual(self.threshold);
            }
            let keys = R::Eight::<S>::from_slice(self.simd, keys);
            let mut runs = R::Eight::<S>::splat(self.simd, R::ZERO);
            for pivots in &blocks.pivots[self.first / GROUP + group] {
                runs -= ones(R::Eight::<S>::from_slice(self.simd, pivots).simd_lt(keys), keys);
            }
            runs.store_slice(&mut passed[group * GROUP..][..GROUP]);
        }
        let index = &blocks.index[blocks.plan.start_of(self.first)..];
        while run > 64 {
            run /= 2;
            for block in members(self.set) {
                let middle = blocks.plan.start_of(block) + (2 * number(passed[block]) + 1) * run;
                let is_below = index[middle - 1] < keys[block];
                passed[block] = passed[block].times(2) + R::wrap(is_below.into());
            }
        }
        match run {
            16 => self.scan_next::<16>(index, &keys, &passed),
            32 => self.scan_next::<32>(index, &keys, &passed),
            _ => self.scan_next::<64>(index, &keys, &passed),
        }
    }

    /// Ends a search by scanning the first run that is not `passed`.
    #[inline(always)]
    fn scan_next<const RUN: usize>(&self, index: &[R], keys: &[R], passed: &[R]) -> usize {
        let width = self.blocks.plan.width();
        let mut runs = 0;
        // Two sums, as in `scan`.
        let mut sums = [R::Row::<S>::splat(self.simd, R::ZERO); 2];
        for block in members(self.set) {
            runs += number(passed[block]);
            let run = &index.as_chunks::<RUN>().0[block * (width / RUN) + number(passed[block])];
            for (step, vector) in run.chunks_exact(R::Row::<S>::LEN).enumerate() {
                let vector = R::Row::<S>::from_slice(self.simd, vector);
                sums[step % 2] -= ones(vector.simd_lt(keys[block]), vector);
            }
        }
        RUN * runs + number((sums[0] + sums[1]).reduce_sum())
    }
}

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let member = NonZero::new(set)?.trailing_zeros() as usize;
            set &= set - 1;
            Some(member)
        },
    )
}

/// The groups from that of the first member of `set` to that of the last. It is not empty.
#[inline(always)]
fn groups_of(set: u64) -> Range<usize> {
    set.trailing_zeros() as usize / GROUP..set.ilog2() as usize / GROUP + 1
}
