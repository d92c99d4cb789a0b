//! Arithmetic progressions as functions of the index.

use num_traits::{CheckedMul, Saturating};

use crate::Element;
use crate::element::Word;

/// The function `index -> intercept + slope * index`, modulo the width of `T`.
#[derive(Clone, Copy)]
pub struct Line<T> {
    pub intercept: T,
    pub slope: T,
}

impl<T: Element> Line<T> {
    pub const ZERO: Self = Self { intercept: T::ZERO, slope: T::ZERO };

    /// The line that has `value` at `index`.
    pub fn through(index: usize, value: T, slope: T) -> Self {
        Self { intercept: value.minus(slope.times(T::wrap(index as u64))), slope }
    }

    pub fn at(self, index: usize) -> T {
        self.intercept.plus(self.slope.times(T::wrap(index as u64)))
    }

    pub fn negated(self) -> Self {
        Self { intercept: T::ZERO.minus(self.intercept), slope: T::ZERO.minus(self.slope) }
    }
}

/// The true terms of a progression, which may lie outside `T`.
#[derive(Clone, Copy)]
pub struct Terms<T> {
    pub first: T,
    pub step: T,
}

impl<T: Element> Terms<T> {
    /// An upper bound on the magnitude of terms `0..=last`, saturating.
    pub fn reach(self, last: usize) -> T::Unsigned {
        let climb = self.step.magnitude().checked_mul(&T::Unsigned::wrap(last as u64));
        climb.unwrap_or(Word::ALL_ONES).saturating_add(self.first.magnitude())
    }

    /// `value` plus term `n`, or the nearest that `T` has; and whether that is the true sum.
    #[cfg_attr(not(feature = "simd"), inline(never))]
    pub fn add_to(self, value: T, n: usize) -> (T, bool) {
        let wide = |value: T| i128::from(value.into());
        let sum = wide(value) + wide(self.first) + wide(self.step) * n as i128;
        let wrapped = T::wrap(sum as u64);
        let fits = wide(wrapped) == sum;
        (
            if fits {
                wrapped
            } else if sum < 0 {
                T::min_value()
            } else {
                T::max_value()
            },
            fits,
        )
    }
}
