//! The updates of a whole array: they rule out overflow, repack, and see to sorting.

use core::ops::Range;

use num_traits::Saturating;

use super::OpenMut;
use super::blocks::Blocks;
use super::kernel;
use super::packing::{TooNarrow, with_blocks};
use crate::bounds::Bounds;
use crate::simd::{Simd, dispatch};
use crate::{Element, Error, log};

/// Tries `$change` on the blocks, with wider residuals each time, until it is made.
macro_rules! until_wide_enough {
    ($array:expr, |$blocks:pat_param| $change:expr) => {
        while let Err(TooNarrow) = with_blocks!($array, &mut *$array.words, |$blocks| $change) {
            $array.widen();
        }
    };
}

impl<T: Element> OpenMut<'_, T> {
    pub(super) fn add(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        dispatch!(simd => self.add_on(simd, range, amount))
    }

    #[inline(always)]
    pub(super) fn add_on(
        &mut self,
        simd: impl Simd,
        range: Range<usize>,
        amount: T,
    ) -> Result<(), Error> {
        self.state.peak = self.state.peak.saturating_add(amount.magnitude());
        if self.state.peak > T::max_value().cast() {
            self.reborrow().check(range.clone(), amount)?;
        }
        let (head, whole, tail) = self.plan.split(range);
        let mut parts = [head, tail];
        let mut is_done = true;
        with_blocks!(self, &mut *self.words, |mut blocks| {
            kernel::raise(simd, blocks.lows, whole, amount);
            for part in &mut parts {
                if part.start == part.end {
                    continue;
                }
                let Some(was_sorted) = blocks.add_part(simd, part.clone(), amount) else {
                    is_done = false;
                    continue;
                };
                if self.state.ledger.pay_for_update() && was_sorted {
                    blocks.sort(simd, self.plan.block_of(part.start), true);
                }
                part.start = part.end;
            }
        });
        if !is_done {
            self.reborrow().add_and_centre(&parts, amount);
        }
        self.optimize();
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn add_and_centre(mut self, parts: &[Range<usize>], amount: T) {
        for part in parts.iter().filter(|part| part.start < part.end) {
            until_wide_enough!(self, |mut blocks| blocks.add_and_centre(part.clone(), amount));
        }
    }

    /// Refuses `amount` for `range` if it would overflow, and renews the peak.
    #[cold]
    fn check(self, range: Range<usize>, amount: T) -> Result<(), Error> {
        let all = self.shared().bounds(0..self.len);
        self.state.peak = peak(all).saturating_add(amount.magnitude());
        let fits = |bounds: Bounds<T>| bounds.checked_add(amount).is_some();
        let is_safe = range.is_empty() || fits(all) || fits(self.shared().bounds(range));
        if is_safe { Ok(()) } else { Err(Error::Overflow) }
    }

    pub(super) fn set(&mut self, index: usize, value: T) {
        self.state.peak = self.state.peak.max(value.magnitude());
        until_wide_enough!(self, |mut blocks| blocks.set(index, value));
    }

    pub(super) fn append(&mut self, values: &[T]) {
        let bounds = dispatch!(_ => Bounds::of(values));
        self.state.peak = self.state.peak.max(peak(bounds));
        until_wide_enough!(self, |mut blocks| dispatch!(_ => blocks.append(values, bounds)));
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
            self.reborrow().sort_before(missed);
        }
    }

    /// Sorts the run of unsorted blocks that ends before block `end`, as far as the ledger allows.
    #[cold]
    fn sort_before(self, end: usize) {
        log::debug!("heights: sorting blocks before {=usize}", end);
        dispatch!(simd => with_blocks!(self, &mut *self.words, |mut blocks| {
            for block in (0..end.min(self.plan.block_of(self.len))).rev() {
                if blocks.frame(block).is_sorted || !self.state.ledger.buy_sort() {
                    break;
                }
                blocks.sort(simd, block, false);
            }
        }));
    }
}

fn peak<T: Element>(bounds: Bounds<T>) -> T::Size {
    bounds.low.magnitude().max(bounds.high.magnitude())
}
