//! The codes of a block, a row of 32 digits at a time.

use core::ops::Range;

use fearless_simd::{mask16x32, prelude::*, u16x32};

use super::{BLOCK, ROW};
use crate::element::Word;
use crate::kernel::Planes;

/// Calls a function with the number of digits as a constant, so that its loop over them unrolls.
macro_rules! with_digits {
    ($digits:expr, $function:ident $arguments:tt) => {
        match $digits {
            0 | 1 => $function::<1, _, _> $arguments,
            2 => $function::<2, _, _> $arguments,
            3 => $function::<3, _, _> $arguments,
            _ => $function::<4, _, _> $arguments,
        }
    };
}

#[inline(always)]
pub fn count_below<U: Word, S: Simd>(
    simd: S,
    planes: Planes<&[u16]>,
    part: Range<usize>,
    code: U,
) -> usize {
    // If the very first key is tied, it is likely that many are, and a pass over keys is wasted.
    let is_crowded = || code << 16 != U::ZERO && planes.digits[part.start] == code.digit(0);
    if part.len() < BLOCK || code.digit(0) == u16::MAX || is_crowded() {
        return count_exactly(simd, planes, part, code);
    }
    let pairs = &planes.digits[part.start..][..BLOCK].as_chunks::<ROW>().0.as_chunks::<2>().0;
    let (key, zero) = (u16x32::splat(simd, code.digit(0)), u16x32::splat(simd, 0));
    if code << 16 == U::ZERO {
        let mut counts = zero;
        for [a, b] in *pairs {
            counts += shortfall(simd, a, key, 1) + shortfall(simd, b, key, 1);
        }
        return counts.reduce_sum().into();
    }

    // A key scores 2 if it is below and 1 if it is tied. Each pair of rows has a bit for its ties.
    let (mut scores, mut ties) = (zero, zero);
    for [a, b] in pairs.iter().rev() {
        let (a, b) = (shortfall(simd, a, key + 1, 2), shortfall(simd, b, key + 1, 2));
        (scores, ties) = (scores + (a + b), (ties + ties) | (a | b) & 1);
    }
    let score = usize::from(scores.reduce_sum());
    if !ties.simd_ne(0).any_true() {
        return score / 2;
    }
    let pair = ties.reduce_max().ilog2() as usize;
    if (ties & !(1 << pair)).simd_ne(0).any_true() {
        return count_exactly(simd, planes, part, code);
    }
    let ([a, b], start) = (&pairs[pair], part.start + 2 * ROW * pair);
    let pair_score = (shortfall(simd, a, key + 1, 2) + shortfall(simd, b, key + 1, 2)).reduce_sum();
    (score - usize::from(pair_score)) / 2
        + count_exactly(simd, planes, start..start + 2 * ROW, code)
}

/// How far each of `keys` is below `bound`, up to `cap`.
#[inline(always)]
fn shortfall<S: Simd>(simd: S, keys: &[u16; ROW], bound: u16x32<S>, cap: u16) -> u16x32<S> {
    bound.saturating_sub(u16x32::load_array_ref(simd, keys)).min(cap)
}

#[inline(always)]
fn count_exactly<U: Word, S: Simd>(
    simd: S,
    planes: Planes<&[u16]>,
    part: Range<usize>,
    code: U,
) -> usize {
    with_digits!(
        (U::WIDTH - code.trailing_zeros()).div_ceil(16),
        count_by_digits(simd, planes, part, code)
    )
}

#[inline(always)]
fn count_by_digits<const DIGITS: usize, U: Word, S: Simd>(
    simd: S,
    planes: Planes<&[u16]>,
    part: Range<usize>,
    code: U,
) -> usize {
    let (rows, stride) = (planes.digits.as_chunks::<ROW>().0, planes.stride / ROW);
    let (mut offsets, mut count) = (lanes(simd) - (part.start % ROW) as u16, 0);
    for row in part.start / ROW..part.end.div_ceil(ROW) {
        let mut below = mask16x32::splat(simd, false);
        for place in (0..DIGITS).rev() {
            let digits = u16x32::load_array_ref(simd, &rows[place * stride + row]);
            below = digits.simd_lt(code.digit(place)) | digits.simd_eq(code.digit(place)) & below;
        }
        count += (below & offsets.simd_lt(part.len() as u16)).to_bitmask().count_ones();
        offsets += ROW as u16;
    }
    count as usize
}

#[inline(always)]
pub fn add<U: Word, S: Simd>(
    simd: S,
    planes: Planes<&mut [u16]>,
    part: Range<usize>,
    change: U,
    digits: usize,
) {
    with_digits!(digits, add_digits(simd, planes, part, change))
}

#[inline(always)]
fn add_digits<const DIGITS: usize, U: Word, S: Simd>(
    simd: S,
    planes: Planes<&mut [u16]>,
    part: Range<usize>,
    change: U,
) {
    let (rows, stride) = (planes.digits.as_chunks_mut::<ROW>().0, planes.stride / ROW);
    let mut offsets = lanes(simd) - (part.start % ROW) as u16;
    for row in part.start / ROW..part.end.div_ceil(ROW) {
        let inside = offsets.simd_lt(part.len() as u16);
        let mut carry = mask16x32::splat(simd, false);
        for place in (0..DIGITS).rev() {
            let digits = &mut rows[place * stride + row];
            let old = u16x32::load_array_ref(simd, digits);
            let sum = old + change.digit(place);
            let new = carry.select(sum + 1, sum);
            carry = sum.simd_lt(old) | new.simd_lt(sum);
            inside.select(new, old).store_array(digits);
        }
        offsets += ROW as u16;
    }
}

#[inline(always)]
pub fn extremes<S: Simd>(simd: S, keys: &[u16], span: Range<usize>) -> (u16, u16) {
    let rows = &keys.as_chunks::<ROW>().0[span.start / ROW..span.end.div_ceil(ROW)];
    let last = u16x32::load_array_ref(simd, &rows[rows.len() - 1]);
    let filled = lanes(simd).simd_le(((span.end - 1) % ROW) as u16);
    let mut least = filled.select(last, u16x32::splat(simd, keys[span.start]));
    let mut greatest = least;
    // Two rows a step halve the chain of dependent comparisons.
    let (pairs, odd) = rows[..rows.len() - 1].as_chunks::<2>();
    for [a, b] in pairs {
        let (a, b) = (u16x32::load_array_ref(simd, a), u16x32::load_array_ref(simd, b));
        (least, greatest) = (least.min(a.min(b)), greatest.max(a.max(b)));
    }
    for row in odd {
        let row = u16x32::load_array_ref(simd, row);
        (least, greatest) = (least.min(row), greatest.max(row));
    }
    (least.reduce_min(), greatest.reduce_max())
}

#[inline(always)]
pub fn lanes<S: Simd>(simd: S) -> u16x32<S> {
    u16x32::from_fn(simd, |lane| lane as u16)
}
