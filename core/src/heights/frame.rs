//! What is known of one block without reading its residuals.

use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;

#[derive(Clone, Copy)]
pub struct Frame<T: Element> {
    /// The least element. Adding to the whole block changes only this.
    pub low: T,
    /// The greatest element less the least, modulo the width of `T`.
    pub spread: T,
    /// The least residual, which is that of `low`.
    pub least: T,
    /// The sum of the residuals.
    pub total: T::Sum,
    /// Whether the block's index is up to date.
    pub is_sorted: bool,
}

/// The fields that no pass over whole blocks needs: `least` and `is_sorted`, then `total`.
pub type Details<T> = [[T; 2]; 2];

impl<T: Element> Frame<T> {
    #[inline(always)]
    pub fn new(low: T, spread: T, [[least, is_sorted], total]: Details<T>) -> Self {
        let total = bytemuck::must_cast(total);
        Self { low, spread, least, total, is_sorted: is_sorted != T::ZERO }
    }

    #[inline(always)]
    pub fn details(self) -> Details<T> {
        [[self.least, T::wrap(self.is_sorted.into())], bytemuck::must_cast(self.total)]
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds<T> {
        Bounds { low: self.low, high: self.low.plus(self.spread) }
    }

    #[inline(always)]
    pub fn residual_bounds(self) -> Bounds<T> {
        Bounds { low: self.least, high: self.least.plus(self.spread) }
    }

    #[inline(always)]
    pub fn element(self, residual: impl Word) -> T {
        residual.cast::<T>().plus(self.low.minus(self.least))
    }

    #[inline(always)]
    pub fn residual<R: Word>(self, element: T) -> R {
        element.minus(self.low.minus(self.least)).cast()
    }

    /// The sum of the `count` elements whose residuals come to `total`.
    #[inline(always)]
    pub fn sum(self, total: T::Sum, count: usize) -> T::Sum {
        total + times(self.low, count) - times(self.least, count)
    }

    /// The frame once the residuals have changed, and have these `bounds`.
    #[inline(always)]
    pub fn with_residuals(self, bounds: Bounds<impl Word>) -> Self {
        let Bounds { low: least, high: greatest } = bounds.map(Word::cast::<T>);
        let spread = greatest.minus(least);
        Self { low: self.element(least), spread, least, is_sorted: false, ..self }
    }
}

/// The product of `value` and the `count` of some of a block's elements.
#[inline(always)]
pub fn times<T: Element>(value: T, count: usize) -> T::Sum {
    T::Sum::from(value) * T::Sum::from(T::wrap(count as i64))
}

/// The sum of `residuals`, which are no wider than `T`.
#[inline(always)]
pub fn total<T: Element, R: Word>(residuals: &[R]) -> T::Sum {
    if R::WIDTH < 64 {
        residuals.iter().map(|residual| residual.cast::<i64>()).sum::<i64>().into()
    } else {
        residuals
            .iter()
            .fold(times(T::ZERO, 0), |sum, residual| sum + T::Sum::from(residual.cast::<T>()))
    }
}
