//! Reads a window of text in two passes, with no shuffle, so that every width of vector suits it.
//!
//! The first pass finds where each token ends, and checks it. The second loads the eight bytes
//! before each end into a lane, blanks all but the last run of digits, and multiplies that out:
//!
//! ```text
//! text      2 17 -405          lane      " 17 -405"
//! ends       1  4    9         digits     00000405      and the byte before them is a minus
//! ```

use fearless_simd::{prelude::*, u8x64};

use super::Tokens;
use crate::simd::dispatch;
use crate::sizes::WINDOW;
use crate::text::error::TOKEN_LIMIT;
use crate::text::lexer::number;

/// Blank bytes before the window, for the first tokens to look back into.
const MARGIN: usize = 64;
/// The tokens that are converted together. They all take as many steps as the longest.
const GROUP: usize = 32;
const SLOTS: usize = WINDOW / 2 + 64;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Scanner {
    text: [u8; MARGIN + WINDOW],
    values: [i64; SLOTS],
    ends: [u16; SLOTS],
    spare: [i64; SLOTS],
}

/// A bit for each of 64 bytes.
#[derive(Clone, Copy, Default)]
struct Masks {
    tokens: u64,
    digits: u64,
    /// The bytes just after tokens.
    ends: u64,
}

/// The bytes just after those of `now`, which follows the block of `last`.
#[inline(always)]
fn after(now: u64, last: u64) -> u64 {
    now << 1 | last >> 63
}

impl Scanner {
    pub const fn new() -> Self {
        Self { text: [0; MARGIN + WINDOW], values: [0; SLOTS], ends: [0; SLOTS], spare: [0; SLOTS] }
    }

    pub fn scan<'a>(&'a mut self, text: &'a [u8]) -> Option<(Tokens<'a>, &'a mut [i64])> {
        let blocks = text[..text.len().min(WINDOW)].as_chunks().0;
        if blocks.is_empty() {
            return None;
        }
        let (len, has_words) = dispatch!(simd => {
            let mut masks = [Masks::default(); WINDOW / 64];
            let (count, is_all_digits) = self.classify(simd, blocks, &mut masks);
            let masks = &mut masks[..count];
            if is_all_digits {
                let len = self.list_ends(masks);
                (self.convert::<_, false>(simd, len), false)
            } else {
                let (count, has_words) = check_others(simd, blocks, masks);
                let len = self.list_ends(&masks[..count]);
                (self.convert::<_, true>(simd, len), has_words)
            }
        });
        let tokens = Tokens { text, values: &self.values, ends: &self.ends, len, has_words };
        Some((tokens, &mut self.spare))
    }

    /// Copies `blocks` and makes their masks, up to the first with a byte that is not ASCII.
    /// Returns how many it has made, and whether their tokens are nothing but digits.
    #[inline(always)]
    fn classify<S: Simd>(
        &mut self,
        simd: S,
        blocks: &[[u8; 64]],
        masks: &mut [Masks],
    ) -> (usize, bool) {
        let mut non_digits = 0;
        let mut last_tokens = 0;
        let copies = self.text[MARGIN..].as_chunks_mut().0;
        for (count, ((block, copy), masks)) in (1..).zip(blocks.iter().zip(copies).zip(masks)) {
            *copy = *block;
            let bytes = u8x64::load_array_ref(simd, block);
            let spaces = bytes.simd_eq(b' ') | bytes.simd_eq(b'\t');
            let tokens = !(spaces | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
            let digits = (bytes + (0x80 - b'0')).cast_signed().simd_lt(i8::MIN + 10).to_bitmask();
            *masks = Masks { tokens, digits, ends: after(tokens, last_tokens) & !tokens };
            non_digits |= tokens ^ digits;
            last_tokens = tokens;
            if bytes.cast_signed().simd_lt(0).any_true() {
                return (count, false);
            }
        }
        (blocks.len(), non_digits == 0)
    }

    /// Turns the ends in `masks` into offsets, and returns how many there are.
    #[inline(always)]
    fn list_ends(&mut self, masks: &[Masks]) -> usize {
        let mut len = 0;
        let mut offsets = 0;
        for mask in masks {
            let ends = &mut self.ends[len..][..64];
            let mut count = 0;
            for byte in mask.ends.to_le_bytes() {
                let found: [u16; 4] = bytemuck::must_cast(BITS[usize::from(byte)] + offsets);
                ends[count..][..4].copy_from_slice(&found);
                count += byte.count_ones() as usize;
                offsets += 0x0008_0008_0008_0008;
            }
            len += count;
        }
        len
    }

    /// Works out the first `len` values. Returns how many precede any that is too long or large.
    #[inline(always)]
    fn convert<S: Simd, const SIGNED: bool>(&mut self, simd: S, len: usize) -> usize {
        self.ends[len..][..GROUP].fill(0);
        let groups = self.ends.as_chunks().0.iter().zip(self.values.as_chunks_mut().0);
        for (start, (ends, values)) in (0..len).step_by(GROUP).zip(groups) {
            let mut unfinished = [0; GROUP];
            if add_digits::<S, SIGNED, 0>(simd, &self.text, ends, values, &mut unfinished)
                && add_digits::<S, SIGNED, 1>(simd, &self.text, ends, values, &mut unfinished)
            {
                for lane in (0..GROUP).filter(|&lane| unfinished[lane] != 0) {
                    match finish(&self.text[..MARGIN + usize::from(ends[lane])], values[lane]) {
                        Some(value) => values[lane] = value,
                        None => return start + lane,
                    }
                }
            }
        }
        len
    }
}

/// Drops the ends from the first token that is neither a number nor one byte. Returns how many
/// masks that leaves, and whether a token may not be a number.
#[inline(always)]
fn check_others<S: Simd>(simd: S, blocks: &[[u8; 64]], masks: &mut [Masks]) -> (usize, bool) {
    let mut words = 0;
    let mut last_tokens = 0;
    let mut last_signs = 0;
    let mut last_others = 0;
    for (count, (block, Masks { tokens, digits, ends })) in
        (1..).zip(blocks.iter().zip(&mut *masks))
    {
        let bytes = u8x64::load_array_ref(simd, block);
        let signs = (bytes.simd_eq(b'-') | bytes.simd_eq(b'+')).to_bitmask();
        let others = *tokens & !*digits & !signs;
        let faults = after(*tokens, last_tokens) & *tokens & !*digits
            | after(signs, last_signs) & !*digits
            | after(others, last_others) & *tokens;
        words |= others;
        if faults != 0 {
            *ends &= !faults & (faults - 1);
            return (count, words != 0);
        }
        last_tokens = *tokens;
        last_signs = signs;
        last_others = others;
    }
    (masks.len(), words != 0)
}

/// Takes in the last eight bytes of each token, or in `STEP` 1 the eight before those. A token is
/// `unfinished` while it has shown nothing but digits. Returns whether any is.
#[inline(always)]
fn add_digits<S: Simd, const SIGNED: bool, const STEP: usize>(
    simd: S,
    text: &[u8; MARGIN + WINDOW],
    ends: &[u16; GROUP],
    values: &mut [i64; GROUP],
    unfinished: &mut [u64; GROUP],
) -> bool {
    let lanes = S::u64s::LEN;
    let all = |is: S::mask8s| is.to_vector().bitcast::<S::u64s>();
    let each = |is: S::mask64s| is.to_vector().bitcast::<S::u64s>();
    let mut any = S::u64s::splat(simd, 0);
    for first in (0..GROUP).step_by(lanes) {
        let values: &mut [u64] = bytemuck::must_cast_slice_mut(&mut values[first..][..lanes]);
        let unfinished = &mut unfinished[first..][..lanes];
        let words = S::u64s::from_fn(
            simd,
            #[inline(always)]
            |lane| {
                let start = MARGIN - 8 * (STEP + 1) + usize::from(ends[first + lane]);
                bytemuck::pod_read_unaligned(&text[start..start + 8])
            },
        );
        let goes_on = if STEP == 0 {
            S::u64s::splat(simd, !0)
        } else {
            S::u64s::from_slice(simd, unfinished)
        };
        let bytes = (words & goes_on).bitcast::<S::u8s>();

        let mut blanks = all((bytes + (0x80 - b'0')).bitcast::<S::i8s>().simd_gt(i8::MIN + 9));
        blanks |= blanks >> 8;
        blanks |= blanks >> 16;
        blanks |= blanks >> 32;
        let digits = words & !blanks & 0x0f0f_0f0f_0f0f_0f0f;
        let twos = (digits.bitcast::<S::u16s>() * (10 << 8 | 1)) >> 8;
        let scales = S::i32s::splat(simd, 1 << 16 | 100).bitcast::<S::i16s>();
        let fours = twos.bitcast::<S::i16s>().pairwise_dot_product(scales).bitcast::<S::u64s>();
        let mut sizes = (fours & 0xffff_ffff) * 10_000 + (fours >> 32);
        if STEP > 0 {
            sizes = (sizes & 0xffff_ffff) * 100_000_000 + S::u64s::from_slice(simd, values);
        }

        if SIGNED {
            let is_positive = each((all(bytes.simd_eq(b'-')) & !(blanks >> 8)).simd_eq(0));
            sizes = is_positive - (sizes ^ is_positive);
        }
        sizes.store_slice(values);
        let is_unfinished = each(blanks.simd_eq(0));
        is_unfinished.store_slice(unfinished);
        any |= is_unfinished;
    }
    any.simd_ne(0).any_true()
}

/// The value of the token at the end of `text`, whose last sixteen bytes are the digits of `low`.
fn finish(text: &[u8], low: i64) -> Option<i64> {
    const E15: i64 = 10i64.pow(15);
    let head = text[..text.len() - 15].rsplit(|&byte| byte <= b' ').next()?;
    let high = number(head).ok().filter(|_| head.len() + 15 <= TOKEN_LIMIT)?;
    high.checked_mul(E15)?.checked_add(if head[0] == b'-' { -low % E15 } else { low % E15 })
}

/// For each byte, the places of its first four bits, in 16 bits each. No two ends are neighbours.
static BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 16 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

/// A scan that gave up would only be slow, so no other test would notice.
#[test]
fn usual_spellings_stay_on_the_fast_path() {
    crate::tests::levels::on_every_level(|| {
        for (line, values) in [
            ("1 22 333 4444\n", [1, 22, 333, 4444]),
            ("+1 -22\t+333 -12345678 \r\n", [1, -22, 333, -12_345_678]),
            ("M 123456789 -9223372036854775808 7\r", [0, 123_456_789, i64::MIN, 7]),
        ] {
            let text = line.repeat(64);
            let mut scanner = Scanner::new();
            let (tokens, _) = scanner.scan(text.as_bytes()).unwrap();
            assert_eq!(tokens.values[..tokens.len], values.repeat(64));
            assert!((0..tokens.len).all(|index| tokens.ends_line(index) == (index % 4 == 3)));
            assert_eq!(tokens.numbers_among(1..tokens.len) == 3, line.starts_with('M'));
        }
    });
}
