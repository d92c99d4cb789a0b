//! What is known of the elements of a zone without reading them.

use core::ops::Range;

use super::line::Terms;
use crate::Element;
use crate::element::extremes;

/// No element is below `low`, or above `high`.
#[derive(Clone, Copy)]
pub struct Bounds<T> {
    pub low: T,
    pub high: T,
}

impl<T: Element> Bounds<T> {
    pub fn unknown() -> Self {
        Self { low: T::min_value(), high: T::max_value() }
    }

    #[inline(always)]
    pub fn of(values: &[T]) -> Self {
        let (low, high) = extremes(values);
        Self { low, high }
    }

    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether every element can move by `distance` either way.
    pub fn can_move(self, distance: T::Unsigned) -> bool {
        let (below, above) = self.room();
        distance <= below.min(above)
    }

    /// The bounds once the elements have moved by up to `distance`, and still fit.
    pub fn widened(self, distance: T::Unsigned) -> Self {
        let (below, above) = self.room();
        Self {
            low: self.low.minus(T::from_bits(below.min(distance))),
            high: self.high.plus(T::from_bits(above.min(distance))),
        }
    }

    /// The bounds of the elements at `span` once `terms` are added to those at `range`, and whether
    /// the sums are sure to fit.
    #[cfg_attr(not(feature = "simd"), inline(never))]
    pub fn after(self, span: &Range<usize>, range: &Range<usize>, terms: Terms<T>) -> (Self, bool) {
        let part = span.start.max(range.start)..span.end.min(range.end);
        if part.is_empty() {
            return (self, true);
        }
        let (first, last) = (part.start - range.start, part.end - 1 - range.start);
        let (least, greatest) = if terms.step < T::ZERO { (last, first) } else { (first, last) };
        let (low, low_fits) = terms.add_to(self.low, least);
        let (high, high_fits) = terms.add_to(self.high, greatest);
        let moved = Self { low, high };
        (if part == *span { moved } else { moved.joined(self) }, low_fits & high_fits)
    }

    /// How far the bounds are from the ends of `T`.
    fn room(self) -> (T::Unsigned, T::Unsigned) {
        (self.low.minus(T::min_value()).to_bits(), T::max_value().minus(self.high).to_bits())
    }
}
