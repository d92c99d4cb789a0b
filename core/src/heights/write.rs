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
    /// the block was sorted until now; or nothing, and does nothing, if a residual might wrap.
    #[inline(always)]
    pub fn add_part(&mut self, simd: impl Simd, part: Range<usize>, amount: T) -> Option<bool> {
        let block = self.plan.block_of(part.start);
        let span = self.span(block);
        let old = self.frame(block);
        old.residual_bounds().checked_add(amount).filter(|&moved| Self::can_hold(moved))?;
        let total = old.total + times(amount, part.end - part.start);
        let bounds = old.residual_bounds().map(Word::cast);
        let bounds = kernel::add(simd, self.residuals, span, part, amount.cast(), bounds);
        self.set_frame(block, Frame { total, ..old.with_residuals(bounds) });
        Some(old.is_sorted)
    }

    /// As [`add_part`](Self::add_part), however the residuals lie.
    pub fn add_and_centre(&mut self, part: Range<usize>, amount: T) -> Result<(), TooNarrow> {
        let block = self.plan.block_of(part.start);
        let span = self.span(block);
        let frame = self.frame(block);
        let mut bounds = Bounds::none();
        for (index, &residual) in (span.start..).zip(self.residuals.at(span)) {
            let added = if part.contains(&index) { amount } else { T::ZERO };
            bounds = bounds.with(frame.element(residual).plus(added));
        }
        self.centre(block, bounds)?;
        shift(self.residuals.at_mut(part), amount.cast());
        self.measure(block);
        Ok(())
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) -> Result<(), TooNarrow> {
        let block = self.plan.block_of(index);
        let mut frame = self.admit(block, Bounds { low: value, high: value })?;
        let old: T = self.residuals.at(index).cast();
        let new: R = frame.residual(value);
        *self.residuals.at_mut(index) = new;
        frame.total = frame.total + times(new.cast::<T>(), 1) - times(old, 1);
        self.set_frame(block, frame);
        let Bounds { low, high } = frame.residual_bounds();
        if (old == low || old == high) && old != new.cast() {
            self.measure(block);
        }
        Ok(())
    }

    /// Appends `values`, which end in the block where they start, and have these `bounds`.
    #[inline(always)]
    pub fn append(&mut self, values: &[T], bounds: Bounds<T>) -> Result<(), TooNarrow> {
        let block = self.plan.block_of(self.len);
        if self.span(block).is_empty() {
            self.set_frame(block, Frame::new(bounds.low, T::ZERO, Default::default()));
        }
        let mut frame = self.admit(block, bounds)?;
        let new = self.residuals.at_mut(self.len..self.len + values.len());
        new.iter_mut().zip(values).for_each(|(new, &value)| *new = frame.residual(value));
        frame.total = frame.total + total::<T, R>(new);
        self.set_frame(block, frame);
        Ok(())
    }

    /// The frame of `block` with room for new elements within `bounds`.
    #[inline(always)]
    fn admit(&mut self, block: usize, bounds: Bounds<T>) -> Result<Frame<T>, TooNarrow> {
        let frame = self.frame(block);
        let bounds = bounds.joined(frame.bounds());
        let residuals = bounds.map(|element| frame.residual::<R>(element));
        // Residuals that span the bounds wrap exactly when they come out the wrong way round.
        if R::spans(bounds.high.minus(bounds.low)) && residuals.low <= residuals.high {
            return Ok(frame.with_residuals(residuals));
        }
        self.centre(block, bounds).map(|()| self.frame(block))
    }

    /// Makes the frame of `block` fit its residuals.
    #[inline(never)]
    pub fn measure(&mut self, block: usize) {
        let frame = self.frame(block);
        let residuals = self.residuals.at(self.span(block));
        let (bounds, total) = dispatch!(_ => (Bounds::of(residuals), total::<T, R>(residuals)));
        self.set_frame(block, Frame { total, ..frame.with_residuals(bounds) });
    }

    /// Gives `block` these `bounds`, and shifts its residuals so that those lie evenly around zero.
    #[inline(never)]
    pub fn centre(&mut self, block: usize, bounds: Bounds<T>) -> Result<(), TooNarrow> {
        let spread = bounds.high.minus(bounds.low);
        if !R::spans(spread) {
            return Err(TooNarrow);
        }
        let old = self.frame(block);
        let least = !spread.unsigned_shr(1);
        let frame = Frame { low: bounds.low, spread, least, is_sorted: false, ..old };
        let span = self.span(block);
        let residuals = self.residuals.at_mut(span);
        shift(residuals, frame.residual(old.element(T::ZERO)));
        let total = total::<T, R>(residuals);
        self.set_frame(block, Frame { total, ..frame });
        Ok(())
    }

    /// Sorts `block`, which is full. If `again`, it was sorted before the last update.
    #[inline(always)]
    pub fn sort(&mut self, simd: impl Simd, block: usize, again: bool) {
        let span = self.full_span(block);
        let residuals = self.residuals.at(span.clone());
        let index = self.index.at_mut(span);
        let pivots = self.pivots.at_mut(block);
        kernel::sort(simd, residuals, index, pivots, again);
        let details = self.details.at_mut(block);
        details[0][1] = T::one();
    }

    #[inline(always)]
    fn can_hold(residuals: Bounds<T>) -> bool {
        residuals == residuals.map(|residual| residual.cast::<R>().cast())
    }
}

fn shift<R: Word>(residuals: &mut [R], amount: R) {
    residuals.iter_mut().for_each(|residual| *residual = residual.plus(amount));
}
