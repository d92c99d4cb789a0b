//! What is known of some integers without reading them.

use crate::element::Word;

/// No value is below `low`, or above `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds<X> {
    pub low: X,
    pub high: X,
}

impl<X: Word> Bounds<X> {
    /// The bounds of no values: `low` is above `high`.
    #[inline(always)]
    pub fn none() -> Self {
        Self { low: X::max_value(), high: X::min_value() }
    }

    /// The least and the greatest of `values`.
    #[inline(always)]
    pub fn of(values: &[X]) -> Self {
        values.iter().fold(Self::none(), |bounds, &value| bounds.with(value))
    }

    #[inline(always)]
    pub fn with(self, value: X) -> Self {
        self.joined(Self { low: value, high: value })
    }

    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    pub fn map<Y>(self, change: impl Fn(X) -> Y) -> Bounds<Y> {
        Bounds { low: change(self.low), high: change(self.high) }
    }

    /// The bounds once `amount` is added to every value, unless one would overflow.
    #[inline(always)]
    pub fn checked_add(self, amount: X) -> Option<Self> {
        Some(Self { low: self.low.checked_add(&amount)?, high: self.high.checked_add(&amount)? })
    }
}
