use core::ops::Range;

use fearless_simd::{SimdIntElement, prelude::*};
use num_traits::ConstZero;

use crate::Element;
use crate::bounds::Bounds;
use crate::heights::blocks::Residual;
use crate::heights::frame::Group;
use crate::simd::{dispatch, from_lane};
use crate::sizes::GROUP;

pub(super) type Native<X, S> = <X as SimdIntElement>::Native<S>;

/// The stores are whole ones, because a load that follows a masked store has to wait for it.
#[inline(always)]
pub fn raise<T: Element, S: Simd>(
    simd: S,
    groups: &mut [Group<T>],
    blocks: Range<usize>,
    amount: T,
) {
    let groups = &mut groups[blocks.start / GROUP..=(blocks.end - 1) / GROUP];
    add_from(simd, &mut groups[0].lows, blocks.start % GROUP, amount);
    for group in &mut groups[1..] {
        add_from(simd, &mut group.lows, 0, amount);
    }
    let past_end = (blocks.end - 1) % GROUP + 1;
    add_from(simd, &mut groups[groups.len() - 1].lows, past_end, T::ZERO.minus(amount));
}

#[inline(always)]
fn add_from<T: Element, S: Simd>(simd: S, row: &mut [T; GROUP], from: usize, amount: T) {
    let amounts = T::Eight::<S>::from_slice(simd, from_lane(from)) & amount;
    (T::Eight::<S>::from_slice(simd, row) + amounts).store_slice(row);
}

pub fn bounds<R: Residual>(residuals: &[R]) -> Bounds<R> {
    dispatch!(_ => Bounds::of(residuals))
}

#[inline(always)]
pub fn scan_part<R: Residual, S: Simd>(
    simd: S,
    residuals: &[R],
    part: Range<usize>,
    key: R,
) -> usize {
    let lanes = Native::<R, S>::LEN;
    let span = part.start / lanes * lanes..part.end.next_multiple_of(lanes);
    let mut inside = Inside::<R, S>::new(simd, span.start, &part);
    let mut counts = Native::<R, S>::splat(simd, R::ZERO);
    for vector in residuals[span].chunks_exact(lanes) {
        let vector = Native::<R, S>::from_slice(simd, vector);
        counts -= ones(vector.simd_lt(key) & inside.next(), vector);
    }
    number(counts.reduce_sum())
}

/// Passes over the whole block, which is easier to predict than the part, and shows its bounds.
#[inline(always)]
pub fn add<R: Residual, S: Simd>(
    simd: S,
    residuals: &mut [R],
    span: Range<usize>,
    part: Range<usize>,
    amount: R,
    _: Bounds<R>,
) -> Bounds<R> {
    let lanes = Native::<R, S>::LEN;
    let splat = |value| Native::<R, S>::splat(simd, value);
    let mut inside = Inside::<R, S>::new(simd, span.start, &part);
    let amount = splat(amount);
    let mut least = splat(R::max_value());
    let mut greatest = splat(R::min_value());
    let padded = &mut residuals[span.start..span.end.next_multiple_of(lanes)];
    let (full, rest) = padded.split_at_mut((span.end - span.start) / (4 * lanes) * (4 * lanes));
    for run in full.chunks_exact_mut(4 * lanes) {
        let mut sums = [amount; 4];
        for (sums, vector) in sums.iter_mut().zip(run.chunks_exact_mut(lanes)) {
            *sums = inside.add(simd, vector, amount);
        }
        let [a, b, c, d] = sums;
        least = least.min(a.min(b).min(c.min(d)));
        greatest = greatest.max(a.max(b).max(c.max(d)));
    }
    let mut filled = Inside::<R, S>::new(simd, span.start + full.len(), &span);
    for vector in rest.chunks_exact_mut(lanes) {
        let sums = inside.add(simd, vector, amount);
        let filled = filled.next();
        least = filled.select(least.min(sums), least);
        greatest = filled.select(greatest.max(sums), greatest);
    }
    Bounds { low: least.reduce_min(), high: greatest.reduce_max() }
}

/// A count that was kept in a lane.
#[inline(always)]
pub(super) fn number(count: impl Residual) -> usize {
    count.cast::<u32>() as usize
}

/// All ones in the lanes of `mask`, as a vector of the same type as `like`.
#[inline(always)]
pub(super) fn ones<S: Simd, V: SimdInt<S, Element: Residual>>(mask: V::Mask, like: V) -> V {
    let zeros = like & V::Element::ZERO;
    mask.select(!zeros, zeros)
}

/// Which lanes lie in a range, for one vector after another.
struct Inside<R: Residual, S: Simd> {
    /// From the start of the range, plus the least `R`, so that a signed comparison will do.
    offsets: Native<R, S>,
    end: R,
}

impl<R: Residual, S: Simd> Inside<R, S> {
    #[inline(always)]
    fn new(simd: S, first: usize, range: &Range<usize>) -> Self {
        let offset =
            |index: usize| R::wrap(index.wrapping_sub(range.start) as i64).plus(R::min_value());
        let lanes = Native::<R, S>::from_fn(simd, |lane| R::wrap(lane as i64));
        Self { offsets: lanes + offset(first), end: offset(range.end) }
    }

    /// Adds `amount` to those lanes of the next vector, and returns all of its lanes.
    #[inline(always)]
    fn add(&mut self, simd: S, vector: &mut [R], amount: Native<R, S>) -> Native<R, S> {
        let sums = Native::<R, S>::from_slice(simd, vector) + (amount & ones(self.next(), amount));
        sums.store_slice(vector);
        sums
    }

    #[inline(always)]
    fn next(&mut self) -> <Native<R, S> as SimdBase<S>>::Mask {
        let inside = self.offsets.simd_lt(self.end);
        self.offsets += R::wrap(Native::<R, S>::LEN as i64);
        inside
    }
}
