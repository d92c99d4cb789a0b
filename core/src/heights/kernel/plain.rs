use core::ops::Range;

use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::invariant::InBounds;
use crate::simd::Simd;
use crate::sizes::PIVOTS;

/// The index of a sorted block lists the places of its residuals, from the least residual up.
pub type Entry<R> = <R as Indexed>::Place;

pub trait Indexed {
    type Place: bytemuck::Pod;
}

impl<R> Indexed for R {
    type Place = u8;
}

/// Adds `amount` to the `lows` of `blocks`.
#[inline(always)]
pub fn raise<T: Element>(_: impl Simd, lows: &mut [T], blocks: Range<usize>, amount: T) {
    lows.at_mut(blocks).iter_mut().for_each(|low| *low = low.plus(amount));
}

/// Counts the `blocks` whose greatest element reaches `threshold`, and calls `straddles` with each
/// of those whose least does not.
#[inline(always)]
pub fn classify<T: Element>(
    _: impl Simd,
    lows: &[T],
    spreads: &[T],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize),
) -> usize {
    let mut reaching = 0;
    for block in blocks.start..blocks.end.min(lows.len()) {
        if lows[block].plus(*spreads.at(block)) >= threshold {
            reaching += 1;
            if lows[block] < threshold {
                straddles(block);
            }
        }
    }
    reaching
}

/// Counts the residuals of full blocks that are below their keys.
pub struct Tally(usize);

impl Tally {
    pub fn new(_: impl Simd) -> Self {
        Self(0)
    }

    #[inline(always)]
    pub fn scan<R: Word>(&mut self, residuals: &[R], key: R) {
        self.0 += count_below(residuals, key);
    }

    /// As [`scan`](Self::scan), on a sorted block whose greatest residual is not below `key`.
    #[inline(always)]
    pub fn search<R: Word>(&mut self, residuals: &[R], index: &[u8], _: &[R; PIVOTS], key: R) {
        let mut below = 0;
        let mut step = index.len() / 2;
        while step > 0 {
            if *residuals.at(usize::from(*index.at(below + step - 1))) < key {
                below += step;
            }
            step /= 2;
        }
        self.0 += below;
    }

    pub fn total(&self) -> usize {
        self.0
    }
}

/// Counts the residuals of `part` that are below `key`.
#[inline(always)]
pub fn scan_part<R: Word>(_: impl Simd, residuals: &[R], part: Range<usize>, key: R) -> usize {
    count_below(residuals.at(part), key)
}

#[inline(never)]
fn count_below<R: Word>(residuals: &[R], key: R) -> usize {
    residuals.iter().filter(|&&residual| residual < key).count()
}

/// Adds `amount` to `part` of the block at `span`, whose residuals have these `bounds`, and returns
/// their new bounds. No sum wraps.
#[inline(always)]
pub fn add<R: Word>(
    _: impl Simd,
    residuals: &mut [R],
    span: Range<usize>,
    part: Range<usize>,
    amount: R,
    bounds: Bounds<R>,
) -> Bounds<R> {
    let mut moved = Bounds::none();
    for residual in residuals.at_mut(part) {
        *residual = residual.plus(amount);
        moved = moved.with(*residual);
    }
    // The rest matters only if an extreme has moved inwards.
    let (old, new) =
        if amount > R::ZERO { (bounds.low, moved.low) } else { (bounds.high, moved.high) };
    if old.plus(amount) == new { Bounds::of(residuals.at(span)) } else { bounds.joined(moved) }
}

/// Makes the index and the pivots of a full block. If `again`, they were right before one update.
#[inline(never)]
pub fn sort<R: Word>(
    _: impl Simd,
    residuals: &[R],
    index: &mut [u8],
    _: &mut [R; PIVOTS],
    again: bool,
) {
    // An insertion sort, which costs little more than a pass when little has changed.
    if !again {
        index.iter_mut().zip(0..).for_each(|(entry, place)| *entry = place);
    }
    let mut greatest = R::min_value();
    for last in 0..index.len() {
        let residual = *residuals.at(usize::from(index[last]));
        if residual >= greatest {
            greatest = residual;
            continue;
        }
        let mut at = last;
        while at > 0 && *residuals.at(usize::from(index[at - 1])) > residual {
            index.swap(at - 1, at);
            at -= 1;
        }
    }
}
