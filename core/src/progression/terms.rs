//! One update, in arithmetic that does not wrap.

use core::ops::Range;

use num_traits::{Bounded, CheckedAdd, CheckedMul, Saturating};

use super::line::Line;
use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;

/// What is added to the elements of `range`. The terms may lie outside `T`.
#[derive(Clone)]
pub struct Terms<T> {
    pub range: Range<usize>,
    pub first: T,
    pub step: T,
}

impl<T: Element> Terms<T> {
    /// The line through the terms, which does wrap.
    #[inline(always)]
    pub fn line(&self) -> Line<T> {
        Line { intercept: self.first.minus(self.step.times(self.range.start)), slope: self.step }
    }

    /// An upper bound on the magnitude of the terms, saturating. The range is not empty.
    #[inline(always)]
    pub fn reach(&self) -> T::Size {
        let steps = T::Size::wrap((self.range.end - 1 - self.range.start) as i64);
        let climb = self.step.magnitude().checked_mul(&steps);
        climb.map_or(T::Size::max_value(), |climb| climb.saturating_add(self.first.magnitude()))
    }

    /// The elements of `span` that get a term.
    pub fn within(&self, span: &Range<usize>) -> Range<usize> {
        span.start.max(self.range.start)..span.end.min(self.range.end)
    }

    /// `value` plus the term at `index`, if that fits.
    #[inline(never)]
    pub fn add_to(&self, value: T, index: usize) -> Option<T> {
        let steps = T::Sum::from((index - self.range.start) as i64);
        let climb = T::Sum::from(self.step).checked_mul(&steps)?;
        num_traits::cast(climb.checked_add(&(T::Sum::from(value) + T::Sum::from(self.first)))?)
    }

    /// The bounds of `span` after the update, if `bounds` show that all of its sums fit.
    pub fn moved(&self, bounds: Bounds<T>, span: &Range<usize>) -> Option<Bounds<T>> {
        let part = self.within(span);
        if part.is_empty() {
            return Some(bounds);
        }
        let ends = [part.start, part.end - 1];
        let falls = usize::from(self.step < T::ZERO);
        let low = self.add_to(bounds.low, ends[falls])?;
        let high = self.add_to(bounds.high, ends[1 - falls])?;
        let moved = Bounds { low, high };
        Some(if part == *span { moved } else { moved.joined(bounds) })
    }
}
