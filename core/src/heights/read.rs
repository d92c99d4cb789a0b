//! Reads blocks. Each pass takes full blocks from their frames, and the parts from their residuals.

use core::ops::Range;

use super::blocks::Blocks;
use super::frame::total;
use super::kernel;
use super::ledger::Effort;
use super::packing::Residual;
use crate::Element;
use crate::array::Words;
use crate::bounds::Bounds;
use crate::invariant::InBounds;
use crate::simd::Simd;

impl<T: Element, R: Residual, W: Words> Blocks<T, R, W> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        self.frame(self.plan.block_of(index)).element(*self.residuals.at(index))
    }

    /// How many elements of `range` are at least `threshold`, and what it took to find out.
    #[inline(always)]
    pub fn count(&self, simd: impl Simd, range: Range<usize>, threshold: T) -> (usize, Effort) {
        let (head, blocks, tail) = self.plan.split(range);
        let mut effort = Effort::default();
        let mut below = kernel::Tally::new(simd);
        let reaching = kernel::classify(
            simd,
            &self.lows,
            &self.spreads,
            blocks,
            threshold,
            #[inline(always)]
            |block| {
                let frame = self.frame(block);
                let key = frame.residual(threshold);
                let span = self.full_span(block);
                effort.earned += size_of::<R>();
                let residuals = self.residuals.at(span.clone());
                if frame.is_sorted {
                    below.search(residuals, self.index.at(span), self.pivots.at(block), key);
                } else {
                    effort.missed = block + 1;
                    below.scan(residuals, key);
                }
            },
        );
        let mut count = self.plan.start_of(reaching) - below.total();
        for part in [head, tail] {
            count += self.count_part(simd, part, threshold);
        }
        (count, effort)
    }

    #[inline(always)]
    fn count_part(&self, simd: impl Simd, part: Range<usize>, threshold: T) -> usize {
        if part.is_empty() {
            return 0;
        }
        let frame = self.frame(self.plan.block_of(part.start));
        let Bounds { low, high } = frame.bounds();
        let reaching = if threshold <= high { part.end - part.start } else { 0 };
        if (low < threshold) & (threshold <= high) {
            reaching - kernel::scan_part(simd, &self.residuals, part, frame.residual(threshold))
        } else {
            reaching
        }
    }

    /// The least and the greatest element of `range`.
    #[inline(always)]
    pub fn bounds(&self, range: Range<usize>) -> Bounds<T> {
        let (head, blocks, tail) = self.plan.split(range);
        let frames = self.lows.at(blocks.clone()).iter().zip(self.spreads.at(blocks));
        let mut bounds = frames.fold(Bounds::none(), |all, (&low, &spread)| {
            all.joined(Bounds { low, high: low.plus(spread) })
        });
        for part in [head, tail] {
            if !part.is_empty() {
                let frame = self.frame(self.plan.block_of(part.start));
                let residuals = Bounds::of(self.residuals.at(part));
                bounds = bounds.joined(residuals.map(|residual| frame.element(residual)));
            }
        }
        bounds
    }

    #[inline(always)]
    pub fn sum(&self, range: Range<usize>) -> T::Sum {
        let (head, blocks, tail) = self.plan.split(range);
        let mut sum = num_traits::ConstZero::ZERO;
        for frame in blocks.map(|block| self.frame(block)) {
            sum = frame.sum(frame.total, self.plan.width()) + sum;
        }
        for part in [head, tail] {
            if !part.is_empty() {
                let frame = self.frame(self.plan.block_of(part.start));
                let residuals = self.residuals.at(part);
                sum = frame.sum(total::<T, R>(residuals), residuals.len()) + sum;
            }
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
