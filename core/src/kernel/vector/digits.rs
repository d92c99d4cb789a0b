//! The codes of a block, a row of 32 digits at a time.

use core::ops::Range;

use fearless_simd::{prelude::*, u16x32};

use super::{BLOCK, ROW, bits_within};
use crate::element::Word;
use crate::kernel::Planes;

#[inline(always)]
pub fn count_below<U: Word, S: Simd>(
    simd: S,
    planes: Planes<&[u16]>,
    part: Range<usize>,
    code: U,
) -> usize {
    let rows = part.start / ROW..part.end.div_ceil(ROW);
    let keys = &planes.digits.as_chunks::<ROW>().0[rows.clone()];
    let key = u16x32::splat(simd, code.digit(0));
    let mut count = 0;
    if code << 16 == U::ZERO {
        let mut counts = u16x32::splat(simd, 0);
        for row in keys {
            counts = u16x32::load_array_ref(simd, row).simd_lt(key).select(counts + 1, counts);
        }
        count = counts.reduce_sum().into();
    } else {
        for (index, row) in rows.clone().zip(keys) {
            let row = u16x32::load_array_ref(simd, row);
            let below = if row.simd_eq(key).any_true() {
                below(simd, planes, index, code)
            } else {
                row.simd_lt(key).to_bitmask()
            };
            count += below.count_ones() as usize;
        }
    }
    if part.len() < BLOCK {
        // Take back the lanes of the first and the last row that lie outside the part.
        let (first, last) = (rows.start, rows.end - 1);
        let before = below(simd, planes, first, code) & !(u64::MAX << (part.start % ROW));
        let after = below(simd, planes, last, code) & !bits_within(&(0..part.end), last * ROW, ROW);
        count -= (before.count_ones() + after.count_ones()) as usize;
    }
    count
}

/// A bit for each code in `row` that is below `code`.
#[inline(always)]
fn below<U: Word, S: Simd>(simd: S, planes: Planes<&[u16]>, row: usize, mut code: U) -> u64 {
    let (mut below, mut tied, mut at) = (0, u64::MAX, row * ROW);
    while code != U::ZERO {
        let digits = u16x32::from_slice(simd, &planes.digits[at..][..ROW]);
        below |= tied & digits.simd_lt(code.digit(0)).to_bitmask();
        tied &= digits.simd_eq(code.digit(0)).to_bitmask();
        (code, at) = (code << 16, at + planes.stride);
    }
    below
}

#[inline(always)]
pub fn add<U: Word, S: Simd>(
    simd: S,
    mut planes: Planes<&mut [u16]>,
    part: Range<usize>,
    change: U,
    digits: usize,
) {
    match digits {
        1 => add_digits::<1, U, S>(simd, &mut planes, part, change),
        2 => add_digits::<2, U, S>(simd, &mut planes, part, change),
        3 => add_digits::<3, U, S>(simd, &mut planes, part, change),
        _ => add_digits::<4, U, S>(simd, &mut planes, part, change),
    }
}

#[inline(always)]
fn add_digits<const DIGITS: usize, U: Word, S: Simd>(
    simd: S,
    planes: &mut Planes<&mut [u16]>,
    part: Range<usize>,
    change: U,
) {
    let (rows, stride) = (planes.digits.as_chunks_mut::<ROW>().0, planes.stride / ROW);
    let mut offsets = lanes(simd) - (part.start % ROW) as u16;
    for row in part.start / ROW..part.end.div_ceil(ROW) {
        let inside = offsets.simd_lt(part.len() as u16);
        let mut carry = SimdMask::splat(simd, false);
        for place in (0..DIGITS).rev() {
            let digits = &mut rows[place * stride + row];
            let old = u16x32::load_array_ref(simd, digits);
            let sum = old + change.digit(place);
            let new = Select::select(carry, sum + 1, sum);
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
