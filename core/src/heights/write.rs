//! Changes one block, and keeps its frame exact.

use core::ops::Range;

use super::blocks::{Blocks, Residual};
use super::frame::{Frame, times, total};
use super::kernel;
use super::packing::TooNarrow;
use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::invariant::InBounds;
use crate::simd::{Simd, dispatch};
use crate::sizes::GROUP;

impl<T: Element, R: Residual> Blocks<T, R, &mut [u64]> {
    /// Adds `amount` to `part`, which is not empty, and where every sum fits `T`. Returns whether
    /// the block was sorted until now; or nothing, and does nothing, if a residual might wrap.
    #[inline(always)]
    pub fn add_part(&mut self, simd: impl Simd, part: &Range<usize>, amount: T) -> Option<bool> {
        let block = self.plan.block_of(part.start);
        let span = self.span(block);
        let group = self.groups.at_mut(block / GROUP);
        let old = group.frame(block);
        let moved = old.residual_bounds().checked_add(amount)?;
        if moved != moved.map(|residual| residual.cast::<R>().cast()) {
            return None;
        }
        group.set_total(block, group.total(block) + times(amount, part.end - part.start));
        let bounds = old.residual_bounds().map(Word::cast);
        let bounds = kernel::add(simd, self.residuals, span, part.clone(), amount.cast(), bounds);
        group.set_frame(block, old.with_residuals(bounds));
        Some(old.is_sorted)
    }

    /// As [`add_part`](Self::add_part), however the residuals lie.
    pub fn add_slowly(&mut self, part: Range<usize>, amount: T) -> Result<(), TooNarrow> {
        let block = self.plan.block_of(part.start);
        let frame = self.frame(block);
        let residuals = kernel::bounds(self.residuals.at(part.clone()));
        self.make_room(block, residuals.map(|residual| frame.element(residual).plus(amount)))?;
        shift(self.residuals.at_mut(part), amount.cast());
        self.measure(block);
        Ok(())
    }

    /// Overwrites the element at `start`, or else appends. The `values` lie in one block, and have
    /// these `bounds`.
    #[inline(always)]
    pub fn write(
        &mut self,
        start: usize,
        values: &[T],
        bounds: Bounds<T>,
    ) -> Result<(), TooNarrow> {
        let block = self.plan.block_of(start);
        if self.len == self.plan.start_of(block) {
            let group = self.groups.at_mut(block / GROUP);
            group.set_frame(block, Frame::centred(bounds));
            group.set_total(block, times(T::ZERO, 0));
        }
        let bounds = self.make_room(block, bounds)?;
        let group = self.groups.at_mut(block / GROUP);
        let frame = group.frame(block);
        let slots = self.residuals.at_mut(start..start + values.len());
        let replaced = (start < self.len).then(|| slots.at(0).cast::<T>());
        slots.iter_mut().zip(values).for_each(|(slot, &value)| *slot = frame.residual(value));
        let change = total::<T, R>(slots) - times(replaced.unwrap_or(T::ZERO), 1);
        group.set_total(block, group.total(block) + change);
        group
            .set_frame(block, frame.with_residuals(bounds.map(|value| frame.residual::<R>(value))));
        let Bounds { low, high } = frame.residual_bounds();
        if replaced.is_some_and(|old| old == low || old == high) {
            self.measure(block);
        }
        Ok(())
    }

    /// Sees to it that `block` has residuals for values within `bounds`, as well as for its own.
    /// Returns the bounds of both.
    #[inline(always)]
    fn make_room(&mut self, block: usize, bounds: Bounds<T>) -> Result<Bounds<T>, TooNarrow> {
        let frame = self.frame(block);
        let bounds = bounds.joined(frame.bounds());
        if !R::spans(bounds.high.minus(bounds.low)) {
            return Err(TooNarrow);
        }
        // Residuals that span the bounds wrap exactly when they come out the wrong way round.
        if frame.residual::<R>(bounds.low) > frame.residual(bounds.high) {
            self.centre(block, bounds);
        }
        Ok(bounds)
    }

    /// Centres the residuals of every block, which leaves none of them sorted.
    pub fn centre_all(&mut self) {
        (0..self.plan.blocks_for(self.len))
            .for_each(|block| self.centre(block, self.frame(block).bounds()));
    }

    /// Shifts the residuals of `block`, so that those of `bounds` lie evenly around zero.
    #[inline(never)]
    fn centre(&mut self, block: usize, bounds: Bounds<T>) {
        let span = self.span(block);
        let group = self.groups.at_mut(block / GROUP);
        let old = group.frame(block);
        let least: T = Frame::centred(bounds).residual(old.low);
        group.set_frame(block, Frame { least, ..old });
        shift(self.residuals.at_mut(span), least.minus(old.least).cast());
        self.measure(block);
    }

    /// Makes the frame and the total of `block` fit its residuals.
    pub fn measure(&mut self, block: usize) {
        let residuals = self.residuals.at(self.span(block));
        let group = self.groups.at_mut(block / GROUP);
        group.set_frame(block, group.frame(block).with_residuals(kernel::bounds(residuals)));
        group.set_total(block, dispatch!(_ => total::<T, R>(residuals)));
    }

    /// Sorts `block`, which is full. If `again`, it was sorted before the last update.
    #[inline(always)]
    pub fn sort(&mut self, block: usize, again: bool) {
        kernel::sort(self, block, again);
        let group = self.groups.at_mut(block / GROUP);
        group.set_frame(block, Frame { is_sorted: true, ..group.frame(block) });
    }
}

fn shift<R: Word>(residuals: &mut [R], amount: R) {
    residuals.iter_mut().for_each(|residual| *residual = residual.plus(amount));
}
