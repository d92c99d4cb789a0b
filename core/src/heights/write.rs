//! Changes one block, and keeps its frame exact.

use core::ops::Range;

use super::blocks::Blocks;
use super::frame::{Frame, times, total};
use super::kernel;
use super::packing::{Residual, TooNarrow};
use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::invariant::InBounds;
use crate::simd::{Simd, dispatch};

impl<T: Element, R: Residual> Blocks<T, R, &mut [u64]> {
    /// Adds `amount` to `part`, which is not empty, and where every sum fits `T`. Returns whether
    /// the block was sorted until now.
    #[inline(always)]
    pub fn add_part(
        &mut self,
        simd: impl Simd,
        part: Range<usize>,
        amount: T,
    ) -> Result<bool, TooNarrow> {
        let block = self.plan.block_of(part.start);
        let old = self.frame(block);
        let span = self.span(block);
        let mut frame = if old.residual_bounds().checked_add(amount).is_some_and(Self::can_hold) {
            let bounds = old.residual_bounds().map(Word::cast);
            old.with_residuals(kernel::add(
                simd,
                self.residuals,
                span,
                part.clone(),
                amount.cast(),
                bounds,
            ))
        } else {
            self.add_and_centre(block, part.clone(), amount)?
        };
        frame.total = frame.total + times(amount, part.end - part.start);
        self.set_frame(block, frame);
        Ok(old.is_sorted)
    }

    /// The rest of [`add_part`](Self::add_part), if a residual might wrap.
    #[cold]
    #[inline(never)]
    fn add_and_centre(
        &mut self,
        block: usize,
        part: Range<usize>,
        amount: T,
    ) -> Result<Frame<T>, TooNarrow> {
        let frame = self.frame(block);
        let span = self.span(block);
        let mut bounds = Bounds::none();
        for (index, &residual) in (span.start..).zip(self.residuals.part(span)) {
            let added = if part.contains(&index) { amount } else { T::ZERO };
            bounds = bounds.with(frame.element(residual).plus(added));
        }
        if !R::spans(bounds.high.minus(bounds.low)) {
            return Err(TooNarrow);
        }
        shift(self.residuals.part_mut(part), amount.cast());
        Ok(self.centre(block, bounds))
    }

    /// Appends `values`, which end in the block where they start, and have these `bounds`.
    #[inline(always)]
    pub fn append(&mut self, values: &[T], mut bounds: Bounds<T>) -> Result<(), TooNarrow> {
        let block = self.plan.block_of(self.len);
        if self.span(block).is_empty() {
            self.set_frame(block, Frame::new(bounds.low, T::ZERO, Default::default()));
        }
        let mut frame = self.frame(block);
        bounds = bounds.joined(frame.bounds());
        let spread = bounds.high.minus(bounds.low);
        if !R::spans(spread) {
            return Err(TooNarrow);
        }
        let residuals = bounds.map(|element| frame.residual::<R>(element));
        // Residuals wrap exactly when their bounds come out the wrong way round.
        frame = if residuals.low <= residuals.high {
            frame.with_residuals(residuals)
        } else {
            self.centre(block, bounds)
        };
        let new = self.residuals.part_mut(self.len..self.len + values.len());
        new.iter_mut().zip(values).for_each(|(new, &value)| *new = frame.residual(value));
        frame.total = frame.total + total::<T, R>(new);
        self.set_frame(block, frame);
        Ok(())
    }

    /// Makes the frame of `block` fit the elements that are left in it.
    pub fn measure(&mut self, block: usize) {
        let residuals = self.residuals.part(self.span(block));
        let frame = self.frame(block).with_residuals(Bounds::of(residuals));
        self.set_frame(block, Frame { total: total::<T, R>(residuals), ..frame });
    }

    /// Gives `block` these `bounds`, and shifts its residuals to lie evenly around zero.
    #[inline(never)]
    pub fn centre(&mut self, block: usize, bounds: Bounds<T>) -> Frame<T> {
        let old = self.frame(block);
        let span = self.span(block);
        let count = span.end - span.start;
        let spread = bounds.high.minus(bounds.low);
        let least = !spread.unsigned_shr(1);
        let mut frame = Frame { low: bounds.low, spread, least, is_sorted: false, ..old };
        frame.total = old.sum(old.total, count) - frame.sum(times(T::ZERO, 0), count);
        shift(self.residuals.part_mut(span), frame.residual(old.element(T::ZERO)));
        self.set_frame(block, frame);
        frame
    }

    /// Sorts `block`, which is full. If `again`, it was sorted before the last update.
    #[inline(never)]
    pub fn sort(&mut self, block: usize, again: bool) {
        let span = self.full_span(block);
        let residuals = self.residuals.part(span.clone());
        let index = self.index.part_mut(span);
        self.pivots.edit(block, |pivots| {
            dispatch!(simd => kernel::sort(simd, residuals, index, pivots, again));
        });
        self.details.edit(block, |details| details[0][1] = T::one());
    }

    #[inline(always)]
    fn can_hold(residuals: Bounds<T>) -> bool {
        residuals == residuals.map(|residual| residual.cast::<R>().cast())
    }
}

fn shift<R: Word>(residuals: &mut [R], amount: R) {
    residuals.iter_mut().for_each(|residual| *residual = residual.plus(amount));
}
