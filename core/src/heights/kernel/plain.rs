use core::ops::Range;

use crate::Element;
use crate::array::Words;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::heights::blocks::{Blocks, Residual};
use crate::heights::frame::Group;
use crate::heights::ledger::Effort;
use crate::invariant::{Certain, InBounds};
use crate::simd::Simd;
use crate::sizes::BLOCK_LIMITS;

/// Adds `amount` to the least element of each of `blocks`, of which there are some.
#[inline(always)]
pub fn raise<T: Element>(_: impl Simd, groups: &mut [Group<T>], blocks: Range<usize>, amount: T) {
    for Group { lows: [low], .. } in groups.at_mut(blocks) {
        *low = low.plus(amount);
    }
}

/// How many elements of the full blocks in `range` are at least `threshold`.
#[inline(always)]
pub fn count<T: Element, R: Residual>(
    _: impl Simd,
    blocks: &Blocks<T, R, impl Words>,
    range: Range<usize>,
    threshold: T,
) -> (usize, Effort) {
    let mut effort = Effort::default();
    let mut reaching = 0;
    let mut below = 0;
    for (block, group) in (range.start..).zip(blocks.groups.at(range)) {
        let frame = group.frame(block);
        if frame.bounds().high >= threshold {
            reaching += 1;
            if frame.low < threshold {
                let key = frame.residual(threshold);
                let residuals = blocks.residuals.at(blocks.full_span(block));
                effort.earned += size_of::<R>();
                if frame.is_sorted {
                    below += search(residuals, blocks.index.at(blocks.full_span(block)), key);
                } else {
                    effort.missed = block + 1;
                    scan(residuals, key, frame.spread.cast(), &mut below);
                }
            }
        }
    }
    (blocks.plan.start_of(reaching) - below, effort)
}

/// Counts the `residuals` of a full block that are `below` the `key`. None is further from it than
/// `spread`, taken as unsigned.
#[inline(always)]
fn scan<R: Word>(residuals: &[R], key: R, spread: R, below: &mut usize) {
    if spread < R::ZERO {
        *below += scan_part((), residuals, 0..residuals.len(), key);
        return;
    }
    // The sign of a difference is cheaper than a comparison, and a build for size would not unroll
    // the loop.
    let sign = |residual: R| residual.minus(key).unsigned_shr(R::WIDTH - 1).cast::<u32>() as usize;
    for &[a, b, c, d, e, f, g, h] in residuals.as_chunks().0 {
        *below += sign(a) + sign(b) + sign(c) + sign(d) + sign(e) + sign(f) + sign(g) + sign(h);
    }
}

/// Counts the residuals of a sorted block that are below `key`, which its greatest is not.
#[inline(always)]
fn search<R: Word>(residuals: &[R], index: &[u8], key: R) -> usize {
    // Written out, because a build for size would keep the loop, at twice the instructions.
    const { assert!(BLOCK_LIMITS[0] >= 16 && BLOCK_LIMITS[1] <= 32) };
    let skip = |below: usize, step: usize| {
        let is_below =
            step < index.len().max(16) && by_rank(residuals, index, below + step - 1) < key;
        if is_below { below + step } else { below }
    };
    skip(skip(skip(skip(skip(0, 16), 8), 4), 2), 1)
}

/// The least and the greatest of `residuals`.
#[inline(never)]
pub fn bounds<R: Word>(residuals: &[R]) -> Bounds<R> {
    Bounds::of(residuals)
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

/// Makes the index of a full block. If `again`, it was right before one update.
#[inline(always)]
pub fn sort<T: Element, R: Residual>(
    blocks: &mut Blocks<T, R, &mut [u64]>,
    block: usize,
    again: bool,
) {
    let span = blocks.full_span(block);
    let residuals = blocks.residuals.at(span.clone());
    let index = blocks.index.at_mut(span);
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
