//! Reads clean text 64 bytes at a time, and converts eight numbers a vector.
//!
//! It stops before anything rare or wrong, and leaves that to the lexer.

use fearless_simd::{i16x32, prelude::*, u8x64, u16x32, u64x8};

use super::{TOKENS, dispatch};
use crate::text::Tokens;

const WINDOW: usize = 64;
pub const TOKEN_SPILL: usize = WINDOW / 2;

pub fn scan(text: &[u8], after_cr: bool, tokens: &mut Tokens) -> usize {
    if text.len() < WINDOW {
        return 0;
    }
    dispatch!(simd => {
        let (mut taken, mut after_cr) = (0, after_cr);
        while tokens.len + TOKEN_SPILL <= TOKENS
            && let Some(window) = text[taken..].first_chunk()
            && let Some(length) = scan_window(simd, window, after_cr, tokens)
        {
            after_cr = window[length - 1] == b'\r';
            taken += length;
        }
        taken
    })
}

/// Takes the tokens at the front of `window`, which starts between two. Masks have a bit a byte.
#[inline(always)]
fn scan_window<S: Simd>(
    simd: S,
    window: &[u8; WINDOW],
    after_cr: bool,
    tokens: &mut Tokens,
) -> Option<usize> {
    let bytes = u8x64::load_array_ref(simd, window);
    let digits = bytes - b'0';
    let (lf, cr) = (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_eq(b'\r').to_bitmask());
    let space = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\t')).to_bitmask() | lf | cr;
    let digit = digits.simd_lt(10).to_bitmask();
    let first = !space & !(!space << 1);
    let minus = bytes.simd_eq(b'-').to_bitmask() & first & digit >> 1;
    let letter = ((bytes | 0x20) - b'a').simd_lt(26).to_bitmask() & first & space >> 1;

    // Where a run of digits is longer than 8, 16 and 19. Nineteen digits fit a `u64`.
    let mut run = digit;
    for doubled in [1, 2, 4] {
        run &= run << doubled;
    }
    let over_8 = run & run << 1;
    let over_16 = over_8 & over_8 << 8;
    let over_19 = over_16 & over_16 << 3;
    let rare = !(space | digit | minus | letter) | over_19;

    let usable = space & rare.wrapping_sub(1) & !rare;
    let length = WINDOW - core::num::NonZero::new(usable)?.leading_zeros() as usize;
    let taken = u64::MAX >> (WINDOW - length);
    let line_ends = (cr | lf & !(cr << 1 | u64::from(after_cr))) & taken;
    let ends = space & !space << 1 & taken;

    let positions = u8x64::from_fn(simd, |position| position as u8);
    let starts =
        positions.compress(SimdMask::from_bitmask(simd, (digit & !(digit << 1) | letter) & taken));
    let stops = positions.compress(SimdMask::from_bitmask(simd, ends));
    let count = ends.count_ones() as usize;
    for group in 0..count.div_ceil(8) {
        // Each token gets a 64-bit lane, with its positions in all eight bytes.
        let spread = (positions >> 3) + 8 * group as u8;
        let (start, stop) = (starts.swizzle_dyn(spread), stops.swizzle_dyn(spread));
        let mut value = eight_digits(simd, digits, start, stop, 0);
        if over_8 != 0 {
            value += eight_digits(simd, digits, start, stop, 1) * 100_000_000;
            if over_16 != 0 {
                value += eight_digits(simd, digits, start, stop, 2) * 10_000_000_000_000_000;
                if value.simd_gt(i64::MAX as u64).any_true() {
                    return None;
                }
            }
        }
        let start_bit = u64x8::splat(simd, 1) << (start.bitcast::<u64x8<S>>() & 63);
        let value = (start_bit & minus << 1).simd_eq(0).select(value, !value + 1);
        let marks = ((start_bit - 1) & line_ends).count_ones() * 2 + tokens.line * 2;
        let marks = (start_bit & letter).simd_eq(0).select(marks, marks + 1);

        let at = tokens.len + 8 * group;
        value.store_slice(bytemuck::must_cast_slice_mut(&mut tokens.values[at..at + 8]));
        marks.store_slice(&mut tokens.marks[at..at + 8]);
    }
    tokens.len += count;
    tokens.has_words |= letter != 0;
    tokens.line += u64::from(line_ends.count_ones());
    Some(length)
}

/// The value of each token's last eight digits, or of the eight that end `8 * back` before those.
#[inline(always)]
fn eight_digits<S: Simd>(
    simd: S,
    digits: u8x64<S>,
    start: u8x64<S>,
    stop: u8x64<S>,
    back: u8,
) -> u64x8<S> {
    let distance = u8x64::from_fn(simd, |byte| 8 * back + 8 - byte as u8 % 8);
    let present = distance.simd_le(stop - start);
    let ones: u16x32<S> =
        present.select(digits.swizzle_dyn(stop - distance), u8x64::splat(simd, 0)).bitcast();
    let twos: i16x32<S> = ((ones * (10 << 8 | 1)) >> 8).bitcast();
    let fours: u64x8<S> =
        twos.pairwise_dot_product(i16x32::from_fn(simd, |lane| [100, 1][lane % 2])).bitcast();
    (fours & 0xffff_ffff) * 10_000 + (fours >> 32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::levels::on_every_level;

    /// The lexer would give the same tokens, so no other test can tell.
    #[test]
    fn clean_text_is_not_left_to_the_lexer() {
        on_every_level(|| {
            for power in 0..19 {
                let (number, len) = (9 * 10i64.pow(power), WINDOW << (power % 2));
                let text = format!("{:len$}", format!("M {number}\t-{number}\r\na 0\r7\n"));
                let mut tokens = Tokens::EMPTY;
                assert_eq!(scan(text.as_bytes(), false, &mut tokens), len, "{text:?}");
                assert_eq!((tokens.len, tokens.line), (6, 3));
                assert_eq!(tokens.values[1..3], [number, -number]);
            }
        });
    }
}
