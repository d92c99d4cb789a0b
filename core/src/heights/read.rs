//! Reads blocks. Each pass takes full blocks from their frames, and the parts from their residuals.

use core::ops::Range;

use super::blocks::{Blocks, Residual};
use super::frame::{times, total};
use super::kernel;
use super::ledger::Effort;
use crate::Element;
use crate::array::Words;
use crate::bounds::Bounds;
use crate::invariant::InBounds;
use crate::simd::Simd;
use crate::sizes::GROUP;

impl<T: Element, R: Residual, W: Words> Blocks<T, R, W> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        self.frame(self.plan.block_of(index)).element(*self.residuals.at(index))
    }

    /// How many elements of `range` are at least `threshold`, and what it took to find out.
    #[inline(always)]
    pub fn count(&self, simd: impl Simd, range: Range<usize>, threshold: T) -> (usize, Effort) {
        let (blocks, parts) = self.plan.split(range);
        let (mut count, effort) = kernel::count(simd, self, blocks, threshold);
        for part in parts {
            let frame = self.frame(self.plan.block_of(part.start));
            let Bounds { low, high } = frame.bounds();
            count += if threshold <= high { part.end - part.start } else { 0 };
            if (low < threshold) & (threshold <= high) {
                count -= kernel::scan_part(simd, &self.residuals, part, frame.residual(threshold));
            }
        }
        (count, effort)
    }

    /// The least and the greatest element of `range`.
    #[inline(always)]
    pub fn bounds(&self, range: Range<usize>) -> Bounds<T> {
        let (blocks, parts) = self.plan.split(range);
        let whole =
            blocks.fold(Bounds::none(), |all, block| all.joined(self.frame(block).bounds()));
        parts.fold(whole, |all, part| {
            let frame = self.frame(self.plan.block_of(part.start));
            all.joined(
                kernel::bounds(self.residuals.at(part)).map(|residual| frame.element(residual)),
            )
        })
    }

    #[inline(always)]
    pub fn sum(&self, range: Range<usize>) -> T::Sum {
        let (blocks, parts) = self.plan.split(range);
        let mut sum = times(T::ZERO, 0);
        for block in blocks {
            let group = self.groups.at(block / GROUP);
            sum = sum + group.frame(block).sum(group.total(block), self.plan.width());
        }
        for part in parts {
            let frame = self.frame(self.plan.block_of(part.start));
            let residuals = self.residuals.at(part);
            sum = sum + frame.sum(total::<T, R>(residuals), residuals.len());
        }
        sum
    }

    #[inline(always)]
    pub fn first_at_least(&self, range: Range<usize>, threshold: T) -> Option<usize> {
        (self.plan.block_of(range.start)..self.plan.blocks_for(range.end)).find_map(|block| {
            let frame = Some(self.frame(block)).filter(|frame| frame.bounds().high >= threshold)?;
            let start = range.start.max(self.span(block).start);
            let residuals = self.residuals.at(start..range.end.min(self.span(block).end));
            let found = residuals.iter().position(|&residual| frame.element(residual) >= threshold);
            found.map(|offset| start + offset)
        })
    }
}
