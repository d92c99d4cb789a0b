use core::ops::Range;

use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::heights::frame::{Frame, Group};
use crate::invariant::{Certain, InBounds};
use crate::simd::Simd;
use crate::sizes::{BLOCK_LIMITS, PIVOTS};

/// The index of a sorted block lists the places of its residuals, from the least residual up.
pub type Entry<R> = <R as Indexed>::Place;

pub trait Indexed {
    type Place: bytemuck::Pod;
}

impl<R> Indexed for R {
    type Place = u8;
}

/// Adds `amount` to the least element of each of `blocks`, of which there are some.
#[inline(always)]
pub fn raise<T: Element>(_: impl Simd, groups: &mut [Group<T>], blocks: Range<usize>, amount: T) {
    for Group { lows: [low], .. } in groups.at_mut(blocks) {
        *low = low.plus(amount);
    }
}

/// Counts the `blocks` whose greatest element reaches `threshold`, and calls `straddles` with each
/// of those whose least does not.
#[inline(always)]
pub fn classify<T: Element>(
    _: impl Simd,
    groups: &[Group<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize, Frame<T>),
) -> usize {
    let mut reaching = 0;
    for (block, group) in (blocks.start..).zip(groups.at(blocks)) {
        let frame = group.frame(block);
        if frame.bounds().high >= threshold {
            reaching += 1;
            if frame.low < threshold {
                straddles(block, frame);
            }
        }
    }
    reaching
}

/// The least and the greatest of `residuals`.
#[inline(never)]
pub fn bounds<R: Word>(residuals: &[R]) -> Bounds<R> {
    Bounds::of(residuals)
}

/// Counts the residuals of full blocks that are below their keys.
pub struct Tally(usize);

impl Tally {
    pub fn new(_: impl Simd) -> Self {
        Self(0)
    }

    /// No residual is further from `key` than `spread`, taken as unsigned.
    #[inline(always)]
    pub fn scan<R: Word>(&mut self, residuals: &[R], key: R, spread: R) {
        if spread < R::ZERO {
            self.0 += scan_part((), residuals, 0..residuals.len(), key);
            return;
        }
        // The sign of a difference is cheaper than a comparison, and a build for size would not
        // unroll the loop.
        let sign =
            |residual: R| residual.minus(key).unsigned_shr(R::WIDTH - 1).cast::<u32>() as usize;
        for &[a, b, c, d, e, f, g, h] in residuals.as_chunks().0 {
            self.0 += sign(a) + sign(b) + sign(c) + sign(d) + sign(e) + sign(f) + sign(g) + sign(h);
        }
    }

    /// As [`scan`](Self::scan), on a sorted block whose greatest residual is not below `key`.
    #[inline(always)]
    pub fn search<R: Word>(
        &mut self,
        residuals: &[R],
        index: &[u8],
        span: Range<usize>,
        _: &[R; PIVOTS],
        key: R,
    ) {
        let residuals = residuals.at(span.clone());
        let index = index.at(span);
        // Written out, because a build for size would keep the loop, at twice the instructions.
        const { assert!(BLOCK_LIMITS[0] >= 16 && BLOCK_LIMITS[1] <= 32) };
        let skip = |below: usize, step: usize| {
            let is_below =
                step < index.len().max(16) && by_rank(residuals, index, below + step - 1) < key;
            if is_below { below + step } else { below }
        };
        self.0 += skip(skip(skip(skip(skip(0, 16), 8), 4), 2), 1);
    }

    pub fn total(&self) -> usize {
        self.0
    }
}

/// Counts the residuals of `part` that are below `key`.
#[inline(always)]
pub fn scan_part<R: Word>(_: impl Simd, residuals: &[R], part: Range<usize>, key: R) -> usize {
    residuals.at(part).iter().filter(|&&residual| residual < key).count()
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
    let (first, rest) = residuals.at_mut(part.clone()).split_first_mut().certain();
    *first = first.plus(amount);
    let mut moved = Bounds { low: *first, high: *first };
    for residual in rest {
        *residual = residual.plus(amount);
        moved = moved.with(*residual);
    }
    // The rest matters only if an extreme has moved inwards.
    let (old, new) =
        if amount > R::ZERO { (bounds.low, moved.low) } else { (bounds.high, moved.high) };
    if old.plus(amount) != new {
        return moved.joined(bounds);
    }
    let before = self::bounds(residuals.at(span.start..part.start));
    moved.joined(before).joined(self::bounds(residuals.at(part.end..span.end)))
}

/// Makes the index and the pivots of a full block. If `again`, they were right before one update.
#[inline(always)]
pub fn sort<R: Word>(residuals: &[R], index: &mut [u8], _: &mut [R; PIVOTS], again: bool) {
    // An insertion sort, which costs little more than a pass when little has changed.
    if !again {
        index.iter_mut().zip(0..).for_each(|(entry, place)| *entry = place);
    }
    let mut greatest = R::min_value();
    for last in 0..index.len() {
        let residual = by_rank(residuals, index, last);
        if residual >= greatest {
            greatest = residual;
            continue;
        }
        let mut at = last;
        while at > 0 && by_rank(residuals, index, at - 1) > residual {
            let [earlier, later] = index.at_mut(at - 1..).first_chunk_mut().certain();
            core::mem::swap(earlier, later);
            at -= 1;
        }
    }
}

/// The residual at `rank` in the index. The masks change nothing, and cost less than checks.
#[inline(always)]
fn by_rank<R: Word>(residuals: &[R], index: &[u8], rank: usize) -> R {
    let place = *index.at(rank & (index.len() - 1));
    *residuals.at(usize::from(place) & (residuals.len() - 1))
}
