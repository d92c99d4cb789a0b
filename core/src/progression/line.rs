//! An arithmetic progression as a function of the index.

use crate::Element;

/// The function `index -> intercept + slope * index`, modulo the width of `T`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line<T> {
    pub intercept: T,
    pub slope: T,
}

impl<T: Element> Line<T> {
    #[inline(always)]
    pub fn at(self, index: usize) -> T {
        self.intercept.plus(self.slope.times(index))
    }

    #[inline(always)]
    pub fn plus(self, [intercept, slope]: [T; 2]) -> Self {
        Self { intercept: self.intercept.plus(intercept), slope: self.slope.plus(slope) }
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self { intercept: T::ZERO.minus(self.intercept), slope: T::ZERO.minus(self.slope) }
    }
}
