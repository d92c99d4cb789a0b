//! The updates of a whole array: they rule out overflow, repack, and see to sorting.

use core::ops::Range;

use num_traits::Saturating;

use super::OpenMut;
use super::blocks::Blocks;
use super::kernel;
use super::packing::{TooNarrow, with_blocks};
use crate::bounds::Bounds;
use crate::simd::dispatch;
use crate::{Element, Error, log};

impl<T: Element> OpenMut<'_, T> {
    #[inline]
    pub(super) fn add(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        self.state.peak = self.state.peak.saturating_add(amount.magnitude());
        if self.state.peak > T::max_value().cast() {
            self.check(range.clone(), amount)?;
        }
        self.add_fitting(range, amount, true);
        self.optimize();
        Ok(())
    }

    /// Refuses `amount` for `range` if it would overflow, and renews the peak.
    #[cold]
    fn check(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        let all = self.shared().bounds(0..self.len);
        self.state.peak = peak(all).saturating_add(amount.magnitude());
        let fits = |bounds: Bounds<T>| bounds.checked_add(amount).is_some();
        let is_safe = range.is_empty() || fits(all) || fits(self.shared().bounds(range));
        if is_safe { Ok(()) } else { Err(Error::Overflow) }
    }

    pub(super) fn set(&mut self, index: usize, value: T) {
        self.state.peak = self.state.peak.max(value.magnitude());
        // The difference may not fit `T`. It then takes up to three steps, none of which overflows.
        let mut old = self.shared().get(index);
        while old != value {
            let step = value.saturating_sub(old);
            self.add_fitting(index..index + 1, step, false);
            old = old + step;
        }
    }

    /// Adds `amount` to `range`, where every sum fits. If `may_sort`, it keeps sorted blocks sorted
    /// while that pays.
    #[inline]
    fn add_fitting(&mut self, range: Range<usize>, amount: T, may_sort: bool) {
        let (head, mut whole, tail) = self.plan.split(range);
        let mut parts = [head, tail];
        while let Err(TooNarrow) = dispatch!(simd => with_blocks!(self, &mut *self.words, |mut blocks| 'add: {
            kernel::raise(simd, blocks.lows, core::mem::take(&mut whole), amount);
            for part in parts.iter_mut().filter(|part| part.start < part.end) {
                let Ok(was_sorted) = blocks.add_part(simd, part.clone(), amount) else {
                    break 'add Err(TooNarrow);
                };
                if self.state.ledger.pay_for_update() && was_sorted && may_sort {
                    blocks.sort(self.plan.block_of(part.start), true);
                }
                part.start = part.end;
            }
            Ok(())
        })) {
            self.widen();
        }
    }

    pub(super) fn append(&mut self, values: &[T]) {
        let bounds = dispatch!(_ => Bounds::of(values));
        self.state.peak = self.state.peak.max(peak(bounds));
        while let Err(TooNarrow) = dispatch!(_ => with_blocks!(self, &mut *self.words, |mut blocks| blocks.append(values, bounds)))
        {
            self.widen();
        }
    }

    pub(super) fn measure_last_block(&mut self) {
        let block = self.plan.block_of(self.len);
        if self.plan.start_of(block) < self.len {
            with_blocks!(self, &mut *self.words, |mut blocks| blocks.measure(block));
        }
    }

    #[inline(always)]
    pub(super) fn optimize(&mut self) {
        self.consider_narrowing();
        let missed = self.state.ledger.take_missed();
        if missed > 0 {
            self.sort_before(missed);
        }
    }

    /// Sorts the run of unsorted blocks that ends before block `end`, as far as the ledger allows.
    #[cold]
    fn sort_before(&mut self, end: usize) {
        log::debug!("heights: sorting blocks before {=usize}", end);
        with_blocks!(self, &mut *self.words, |mut blocks| {
            for block in (0..end.min(self.plan.block_of(self.len))).rev() {
                if blocks.frame(block).is_sorted || !self.state.ledger.buy_sort() {
                    break;
                }
                blocks.sort(block, false);
            }
        });
    }
}

fn peak<T: Element>(bounds: Bounds<T>) -> T::Size {
    bounds.low.magnitude().max(bounds.high.magnitude())
}
