use core::ops::Range;

use fearless_simd::{SimdIntElement, prelude::*};

use crate::Element;
use crate::bounds::Bounds;
use crate::heights::packing::Residual;
use crate::simd::from_lane;
use crate::sizes::{BLOCK_LIMITS, FRAME_PADDING as GROUP, PIVOTS};

/// The index of a sorted block is its residuals, from the least up.
pub type Entry<R> = R;

type Native<X, S> = <X as SimdIntElement>::Native<S>;

/// The stores are whole ones, because a load that follows a masked store has to wait for it.
#[inline(always)]
pub fn raise<T: Element, S: Simd>(simd: S, lows: &mut [T], blocks: Range<usize>, amount: T) {
    if blocks.is_empty() {
        return;
    }
    let rows = &mut lows.as_chunks_mut::<8>().0[blocks.start / 8..=(blocks.end - 1) / 8];
    add_from(simd, &mut rows[0], blocks.start % 8, amount);
    for row in &mut rows[1..] {
        add_from(simd, row, 0, amount);
    }
    add_from(simd, &mut rows[rows.len() - 1], (blocks.end - 1) % 8 + 1, T::ZERO.minus(amount));
}

#[inline(always)]
fn add_from<T: Element, S: Simd>(simd: S, row: &mut [T; 8], from: usize, amount: T) {
    let lanes = T::Fixed::<S>::LEN;
    for (lows, mask) in row.chunks_exact_mut(lanes).zip(from_lane::<T, 8>(from).chunks_exact(lanes))
    {
        let amounts = T::Fixed::<S>::from_slice(simd, mask) & amount;
        (T::Fixed::<S>::from_slice(simd, lows) + amounts).store_slice(lows);
    }
}

/// Sorts out 64 blocks at a time, as a bit each, since which ones straddle is hard to predict.
#[inline(always)]
pub fn classify<T: Element, S: Simd>(
    simd: S,
    lows: &[T],
    spreads: &[T],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize),
) -> usize {
    let mut count = 0;
    let mut start = blocks.start;
    while start < blocks.end {
        let first = start / GROUP * GROUP;
        let end = blocks.end.min(first + 64);
        let groups = first / GROUP..end.div_ceil(GROUP);
        let frames = lows.as_chunks::<GROUP>().0[groups.clone()]
            .iter()
            .zip(&spreads.as_chunks::<GROUP>().0[groups]);
        let (mut short, mut below) = (0, 0);
        for (lows, spreads) in frames.rev() {
            short = short << GROUP | lanes_below(simd, lows, spreads, threshold);
            below = below << GROUP | lanes_below(simd, lows, &[T::ZERO; GROUP], threshold);
        }
        let reaching = !short & u64::MAX << (start - first) & u64::MAX >> (first + 64 - end);
        count += reaching.count_ones() as usize;
        let mut straddling = reaching & below;
        while straddling != 0 {
            straddles(first + straddling.trailing_zeros() as usize);
            straddling &= straddling - 1;
        }
        start = end;
    }
    count
}

/// A bit for each sum of a value and its offset that is below `key`.
#[inline(always)]
fn lanes_below<X: Residual, S: Simd>(simd: S, values: &[X; 16], offsets: &[X; 16], key: X) -> u64 {
    let lanes = X::Fixed::<S>::LEN;
    let mut bits = 0;
    for lane in (0..16).step_by(lanes) {
        let load = |values: &[X; 16]| X::Fixed::<S>::from_slice(simd, &values[lane..][..lanes]);
        bits |= (load(values) + load(offsets)).simd_lt(key).to_bitmask() << lane;
    }
    bits
}

#[inline(always)]
pub fn scan<R: Residual, S: Simd>(simd: S, residuals: &[R], key: R) -> usize {
    let lanes = Native::<R, S>::LEN;
    let key = Native::<R, S>::splat(simd, key);
    // Two sums, so that one addition need not wait for the last.
    let mut counts = [Native::<R, S>::splat(simd, R::ZERO); 2];
    for run in residuals.as_chunks::<{ BLOCK_LIMITS[0] }>().0 {
        for (step, vector) in run.chunks_exact(lanes).enumerate() {
            counts[step % 2] -= ones(Native::<R, S>::from_slice(simd, vector).simd_lt(key), key);
        }
    }
    (counts[0] + counts[1]).reduce_sum().cast::<u32>() as usize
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
    let mut add = |vector: &mut [R]| {
        let sums = Native::<R, S>::from_slice(simd, vector)
            + inside.next().select(splat(amount), splat(R::ZERO));
        sums.store_slice(vector);
        sums
    };
    let mut least = splat(R::max_value());
    let mut greatest = splat(R::min_value());
    let padded = &mut residuals[span.start..span.end.next_multiple_of(lanes)];
    let (full, rest) = padded.split_at_mut((span.end - span.start) / (4 * lanes) * (4 * lanes));
    for run in full.chunks_exact_mut(4 * lanes) {
        let [a, b, c, d] = [0, 1, 2, 3].map(
            #[inline(always)]
            |step| add(&mut run[step * lanes..][..lanes]),
        );
        least = least.min(a.min(b).min(c.min(d)));
        greatest = greatest.max(a.max(b).max(c.max(d)));
    }
    let mut filled = Inside::<R, S>::new(simd, span.start + full.len(), &span);
    for vector in rest.chunks_exact_mut(lanes) {
        let sums = add(vector);
        let filled = filled.next();
        least = filled.select(least.min(sums), least);
        greatest = filled.select(greatest.max(sums), greatest);
    }
    Bounds { low: least.reduce_min(), high: greatest.reduce_max() }
}

/// The pivots leave a sixteenth of the block, and halving that leaves sixteen residuals.
#[inline(always)]
pub fn search<R: Residual, S: Simd>(
    simd: S,
    _: &[R],
    index: &[R],
    pivots: &[R; PIVOTS],
    key: R,
) -> usize {
    let count_below = |values| lanes_below(simd, values, &[R::ZERO; 16], key).count_ones() as usize;
    let rows = index.as_chunks::<16>().0;
    let mut step = rows.len() / PIVOTS;
    let mut row = count_below(pivots) * step;
    while step > 1 {
        step /= 2;
        row += core::hint::select_unpredictable(rows[row + step - 1][15] < key, step, 0);
    }
    16 * row + count_below(&rows[row])
}

/// All ones in the lanes of `mask`, as a vector like the other argument.
#[inline(always)]
fn ones<S: Simd, V: SimdInt<S>>(mask: V::Mask, like: V) -> V {
    mask.select(!(like ^ like), like ^ like)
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

    #[inline(always)]
    fn next(&mut self) -> <Native<R, S> as SimdBase<S>>::Mask {
        let inside = self.offsets.simd_lt(self.end);
        self.offsets += R::wrap(Native::<R, S>::LEN as i64);
        inside
    }
}
