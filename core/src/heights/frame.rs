//! What is known of a block without reading its residuals.

use bytemuck::{Pod, Zeroable};

use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::sizes::GROUP;

#[derive(Clone, Copy)]
pub struct Frame<T> {
    /// The least element. Adding to the whole block changes only this.
    pub low: T,
    /// The greatest element less the least, modulo the width of `T`.
    pub spread: T,
    /// The least residual, which is that of `low`.
    pub least: T,
    /// Whether the block's index is up to date.
    pub is_sorted: bool,
}

/// The frames of a few blocks, laid out for vectors, and the sum of the residuals of each.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Group<T> {
    pub lows: [T; GROUP],
    pub spreads: [T; GROUP],
    leasts: [T; GROUP],
    /// A bit for each block, and no other.
    pub sorted: T,
    /// Keeps the rows of the next group aligned for vectors.
    padding: [T; GROUP - 1],
    /// Each in two halves.
    totals: [[T; 2]; GROUP],
}

#[expect(unsafe_code, reason = "the derive refuses generic types")]
// SAFETY: it is `repr(C)` and made of nothing but `T`, so it has no padding.
unsafe impl<T: Pod> Pod for Group<T> {}
#[expect(unsafe_code, reason = "the derive refuses generic types")]
// SAFETY: as above.
unsafe impl<T: Pod> Zeroable for Group<T> {}

#[allow(clippy::modulo_one, reason = "a group may be one block")]
impl<T: Element> Group<T> {
    #[inline(always)]
    pub fn frame(&self, block: usize) -> Frame<T> {
        let lane = block % GROUP;
        let is_sorted = self.sorted & !Self::others(lane) != T::ZERO;
        Frame {
            low: self.lows[lane],
            spread: self.spreads[lane],
            least: self.leasts[lane],
            is_sorted,
        }
    }

    #[inline(always)]
    pub fn set_frame(&mut self, block: usize, frame: Frame<T>) {
        let lane = block % GROUP;
        self.lows[lane] = frame.low;
        self.spreads[lane] = frame.spread;
        self.leasts[lane] = frame.least;
        self.sorted = self.sorted & Self::others(lane) | T::wrap(frame.is_sorted.into()) << lane;
    }

    /// The bits of the blocks other than `lane`. In a group of one, masking by it costs nothing.
    #[inline(always)]
    fn others(lane: usize) -> T {
        T::wrap((1 << GROUP) - 1 - (1 << lane))
    }

    #[inline(always)]
    pub fn total(&self, block: usize) -> T::Sum {
        bytemuck::must_cast(self.totals[block % GROUP])
    }

    #[inline(always)]
    pub fn set_total(&mut self, block: usize, total: T::Sum) {
        self.totals[block % GROUP] = bytemuck::must_cast(total);
    }
}

impl<T: Element> Frame<T> {
    /// The frame in which the residuals of `bounds` lie evenly around zero.
    #[inline(always)]
    pub fn centred(bounds: Bounds<T>) -> Self {
        let spread = bounds.high.minus(bounds.low);
        Self { low: bounds.low, spread, least: !spread.unsigned_shr(1), is_sorted: false }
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
        Self { low: self.element(least), spread: greatest.minus(least), least, is_sorted: false }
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
            .fold(times(T::ZERO, 0), |sum, residual| sum + times(residual.cast::<T>(), 1))
    }
}
