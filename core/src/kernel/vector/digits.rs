//! The codes of a block, a row of 32 digits at a time.

use core::ops::Range;

use fearless_simd::{mask16x32, prelude::*, u16x32};

use super::{NARROW_BLOCK, ROW};
use crate::element::Word;
use crate::kernel::Planes;

/// Calls a function with the number of digits as a constant, so that its loop over them unrolls.
macro_rules! with_digits {
    ($digits:expr, $function:ident $(::<$rows:tt>)? ($($argument:expr),*)) => {
        match $digits {
            0 | 1 => $function::<1, $($rows,)? _, _>($($argument),*),
            2 => $function::<2, $($rows,)? _, _>($($argument),*),
            3 => $function::<3, $($rows,)? _, _>($($argument),*),
            _ => $function::<4, $($rows,)? _, _>($($argument),*),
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
    let digits = (U::WIDTH - code.trailing_zeros()).div_ceil(16);
    simd.vectorize(
        #[inline(always)]
        move || with_digits!(digits, count_by_digits(simd, planes, part, code)),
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

/// Passes over the whole block, which is easier to predict than the part, and shows its extremes.
#[inline(always)]
pub fn add<U: Word, S: Simd>(
    simd: S,
    planes: Planes<&mut [u16]>,
    span: Range<usize>,
    part: Range<usize>,
    change: U,
    digits: usize,
) -> Option<(u16, u16)> {
    Some(if span.end.is_multiple_of(NARROW_BLOCK) {
        with_digits!(digits, add_digits::<{ NARROW_BLOCK / ROW }>(simd, planes, span, part, change))
    } else {
        with_digits!(digits, add_digits::<1>(simd, planes, span, part, change))
    })
}

/// Takes `ROWS` rows a step. Only if that is 1 may `span` end within a step.
#[inline(always)]
fn add_digits<const DIGITS: usize, const ROWS: usize, U: Word, S: Simd>(
    simd: S,
    planes: Planes<&mut [u16]>,
    span: Range<usize>,
    part: Range<usize>,
    change: U,
) -> (u16, u16) {
    let (mut least, mut greatest) = (u16x32::splat(simd, u16::MAX), u16x32::splat(simd, 0));
    let (mut start, mut offsets) = (span.start, lanes(simd) - (part.start - span.start) as u16);
    loop {
        for row in 0..ROWS {
            let inside = offsets.simd_lt((part.end - part.start) as u16);
            let (mut carry, mut keys) = (mask16x32::splat(simd, false), offsets);
            for place in (0..DIGITS).rev() {
                let step = &mut planes.digits[place * planes.stride + start..][..ROWS * ROW];
                let digits = &mut step.as_chunks_mut().0[row];
                let old = u16x32::load_array_ref(simd, digits);
                let sum = inside.select(old + change.digit(place), old);
                keys = carry.select(sum + 1, sum);
                carry = sum.simd_lt(old) | keys.simd_lt(sum);
                keys.store_array(digits);
            }
            let filled = lanes(simd).simd_lt(if ROWS > 1 { ROW } else { span.end - start } as u16);
            least = filled.select(least.min(keys), least);
            greatest = filled.select(greatest.max(keys), greatest);
            offsets += ROW as u16;
        }
        start += ROWS * ROW;
        if start >= span.end {
            return (least.reduce_min(), greatest.reduce_max());
        }
    }
}

#[inline(always)]
pub fn lanes<S: Simd>(simd: S) -> u16x32<S> {
    u16x32::from_fn(simd, |lane| lane as u16)
}
