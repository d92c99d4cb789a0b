use core::hint::select_unpredictable;
use core::ops::Range;

use fearless_simd::{SimdIntElement, prelude::*};
use num_traits::ConstZero;

use crate::Element;
use crate::bounds::Bounds;
use crate::heights::frame::{Frame, Group};
use crate::heights::packing::Residual;
use crate::simd::{dispatch, from_lane};
use crate::sizes::{BLOCK_LIMITS, GROUP, PIVOTS};

/// The index of a sorted block is its residuals, from the least up.
pub type Entry<R> = R;

type Native<X, S> = <X as SimdIntElement>::Native<S>;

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
    let lanes = T::Fixed::<S>::LEN;
    for (lows, mask) in row.chunks_exact_mut(lanes).zip(from_lane::<T>(from).chunks_exact(lanes)) {
        let amounts = T::Fixed::<S>::from_slice(simd, mask) & amount;
        (T::Fixed::<S>::from_slice(simd, lows) + amounts).store_slice(lows);
    }
}

/// Sorts out 64 blocks at a time, as a bit each, since which ones straddle is hard to predict.
#[inline(always)]
pub fn classify<T: Element, S: Simd>(
    simd: S,
    groups: &[Group<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize, Frame<T>),
) -> usize {
    let mut count = 0;
    let mut start = blocks.start;
    while start < blocks.end {
        let first = start / GROUP * GROUP;
        let end = blocks.end.min(first + 64);
        let groups = &groups[first / GROUP..end.div_ceil(GROUP)];
        // A bit for each block whose greatest element is below the threshold, and whose least is.
        let mut short = 0;
        let mut below = 0;
        let lanes = T::Fixed::<S>::LEN;
        for Group { lows, spreads, .. } in groups.iter().rev() {
            for (lows, spreads) in lows.chunks_exact(lanes).zip(spreads.chunks_exact(lanes)).rev() {
                let lows = T::Fixed::<S>::from_slice(simd, lows);
                let highs = lows + T::Fixed::<S>::from_slice(simd, spreads);
                short = (short << lanes) + highs.simd_lt(threshold).to_bitmask();
                below = (below << lanes) + lows.simd_lt(threshold).to_bitmask();
            }
        }
        let reaching = !short & u64::MAX << (start - first) & u64::MAX >> (first + 64 - end);
        count += reaching.count_ones() as usize;
        let mut straddling = reaching & below;
        while straddling != 0 {
            let offset = straddling.trailing_zeros() as usize;
            straddles(first + offset, groups[offset / GROUP].frame(offset));
            straddling &= straddling - 1;
        }
        start = end;
    }
    count
}

pub fn bounds<R: Residual>(residuals: &[R]) -> Bounds<R> {
    dispatch!(_ => Bounds::of(residuals))
}

/// Counts stay in their lanes, since adding the lanes up costs as much as a search.
pub struct Tally<R: Residual, S: Simd> {
    simd: S,
    /// Two sums, so that one addition need not wait for the last.
    scanned: [Native<R, S>; 2],
    searched: R::Fixed<S>,
    /// How many residuals the lanes have seen, which must fit `R`.
    seen: usize,
    count: usize,
}

impl<R: Residual, S: Simd> Tally<R, S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let scanned = [Native::<R, S>::splat(simd, R::ZERO); 2];
        Self { simd, scanned, searched: SimdBase::splat(simd, R::ZERO), seen: 0, count: 0 }
    }

    #[inline(always)]
    pub fn scan(&mut self, residuals: &[R], key: R, _spread: R) {
        let key = Native::<R, S>::splat(self.simd, key);
        for run in residuals.as_chunks::<{ BLOCK_LIMITS[0] }>().0 {
            for (step, vector) in run.chunks_exact(Native::<R, S>::LEN).enumerate() {
                self.scanned[step % 2] -=
                    ones(Native::<R, S>::from_slice(self.simd, vector).simd_lt(key), key);
            }
        }
        self.note(residuals.len());
    }

    /// The pivots leave a sixteenth of the block, and halving that leaves sixteen residuals.
    #[inline(always)]
    pub fn search(
        &mut self,
        _: &[R],
        index: &[R],
        span: Range<usize>,
        pivots: &[R; PIVOTS],
        key: R,
    ) {
        let lanes = R::Fixed::<S>::LEN;
        let rows = index.as_chunks::<16>().0;
        let mut step = (span.end - span.start) / 16 / PIVOTS;
        let mut row = 0;
        for pivots in pivots.chunks_exact(lanes) {
            row +=
                R::Fixed::<S>::from_slice(self.simd, pivots).simd_lt(key).to_bitmask().count_ones()
                    as usize;
        }
        row = span.start / 16 + row * step;
        while step > 1 {
            step /= 2;
            row += select_unpredictable(rows[row + step - 1][15] < key, step, 0);
        }
        for vector in rows[row].chunks_exact(lanes) {
            self.searched -=
                ones(R::Fixed::<S>::from_slice(self.simd, vector).simd_lt(key), self.searched);
        }
        self.count += 16 * row - span.start;
        self.note(16);
    }

    #[inline(always)]
    fn note(&mut self, seen: usize) {
        self.seen += seen;
        if self.seen > R::max_value().cast::<u64>() as usize - BLOCK_LIMITS[1] {
            *self = Self { count: self.total(), ..Self::new(self.simd) };
        }
    }

    #[inline(always)]
    pub fn total(&self) -> usize {
        if self.seen == 0 {
            return self.count;
        }
        let lanes = (self.scanned[0] + self.scanned[1]).reduce_sum() + self.searched.reduce_sum();
        self.count + lanes.cast::<u64>() as usize
    }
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
    counts.reduce_sum().cast::<u32>() as usize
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

/// All ones in the lanes of `mask`, as a vector of the same type as `like`.
#[inline(always)]
fn ones<S: Simd, V: SimdInt<S, Element: Residual>>(mask: V::Mask, like: V) -> V {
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
