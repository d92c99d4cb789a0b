//! The updates of a whole array: they rule out overflow, repack, and see to sorting.

use core::ops::Range;

use num_traits::{ConstZero, Saturating};

use super::blocks::Blocks;
use super::packing::{Packing, TooNarrow, Width, with_blocks};
use super::{HeightsKind, OpenMut, kernel};
use crate::bounds::Bounds;
use crate::simd::{Simd, dispatch};
use crate::{Array, Element, Error, Storage, log};

/// Tries `$change` on the blocks, with wider residuals each time, until it is made.
macro_rules! until_wide_enough {
    ($array:expr, |$blocks:pat_param| $change:expr) => {
        while let Err(TooNarrow) = with_blocks!($array.reborrow(), |$blocks| $change) {
            $array.widen();
        }
    };
}

impl<T: Element, S: Storage<HeightsKind<T>> + ?Sized> Array<HeightsKind<T>, S> {
    pub(super) fn add_range(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        dispatch!(simd => self.add_on(simd, range, amount))
    }

    #[inline(always)]
    pub(crate) fn add_on(
        &mut self,
        simd: impl Simd,
        range: Range<usize>,
        amount: T,
    ) -> Result<(), Error> {
        let range = self.resolve(range)?;
        self.rule_out_overflow(range.clone(), amount)?;
        let (whole, parts) = self.open().plan.split(range);
        if !whole.is_empty() {
            let OpenMut { plan, mut words, .. } = self.open_mut();
            kernel::raise(simd, plan.groups(&mut words), whole, amount);
        }
        for part in parts {
            match with_blocks!(self.open_mut(), |mut blocks| blocks.add_part(simd, &part, amount)) {
                None => self.add_slowly(part, amount),
                Some(was_sorted) if self.state.ledger.pay_for_update() && was_sorted => {
                    self.sort(self.open().plan.block_of(part.start), true);
                }
                Some(_) => {}
            }
        }
        self.optimize();
        Ok(())
    }

    /// Takes a count only once the peak has outgrown `T`.
    #[inline(always)]
    fn rule_out_overflow(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        let peak = &mut self.state.peak;
        *peak = peak.saturating_add(amount.magnitude());
        // Either the least element that can fall by `amount`, or the least that cannot rise by it.
        let threshold = T::min_value().minus(amount);
        let safe = if amount > T::ZERO { 0 } else { range.end - range.start };
        let fits = *peak <= T::max_value().cast() || self.count(range, threshold) == safe;
        if fits { Ok(()) } else { Err(Error::Overflow) }
    }

    #[cold]
    fn add_slowly(&mut self, part: Range<usize>, amount: T) {
        let mut array = self.open_mut();
        until_wide_enough!(array, |mut blocks| blocks.add_slowly(part.clone(), amount));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn narrow(&mut self) {
        self.open_mut().narrow();
    }

    /// Sorts the run of unsorted blocks up to the last one missed, as far as the ledger allows.
    #[cold]
    #[inline(never)]
    pub(super) fn sort_missed(&mut self) {
        let end = self.state.ledger.take_missed().min(self.open().plan.block_of(self.len()));
        log::debug!("heights: sorting blocks before {=usize}", end);
        for block in (0..end).rev() {
            let frame = with_blocks!(self.open(), |blocks| blocks.frame(block));
            if frame.is_sorted || !self.state.ledger.buy_sort() {
                break;
            }
            self.sort(block, false);
        }
    }

    #[inline(never)]
    fn sort(&mut self, block: usize, again: bool) {
        with_blocks!(self.open_mut(), |mut blocks| blocks.sort(block, again));
    }
}

impl<T: Element> OpenMut<'_, T> {
    /// Overwrites the element at `start`, or else appends `values`.
    #[inline(always)]
    pub(super) fn write(mut self, start: usize, values: &[T]) {
        if self.len == 0 {
            self.state.peak = T::Size::ZERO;
            self.state.packing = Packing::START;
        }
        dispatch!(_ => {
            let bounds = Bounds::of(values);
            let peak = bounds.low.magnitude().max(bounds.high.magnitude());
            self.state.peak = self.state.peak.max(peak);
            until_wide_enough!(self, |mut blocks| blocks.write(start, values, bounds));
        });
    }

    #[inline(always)]
    fn reborrow(&mut self) -> OpenMut<'_, T> {
        OpenMut { len: self.len, state: self.state, plan: self.plan, words: self.words }
    }
}
