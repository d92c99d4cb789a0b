//! Writes numbers in two passes: sixteen digits of each in vectors, then a shift to drop the zeros.

use fearless_simd::{prelude::*, u8x16, u16x32, u32x16, u64x8};
use heapless::Vec;

use super::PRINT_ROOM;
use crate::simd::dispatch;
use crate::sizes::BATCH;

const E8: u64 = 100_000_000;
const E16: u64 = E8 * E8;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

pub fn print<const N: usize>(numbers: &[i64], ends: &[u8], text: &mut Vec<u8, N>) {
    let start = text.len();
    text.resize(start + numbers.len() * PRINT_ROOM, 0).expect("the caller has made room");
    let len = dispatch!(simd => print_into(simd, numbers, ends, &mut text[start..]));
    text.truncate(start + len);
}

/// Returns how much of `text` it has filled.
#[inline(always)]
fn print_into(simd: impl Simd, numbers: &[i64], ends: &[u8], text: &mut [u8]) -> usize {
    let mut pairs = [[0; 2]; BATCH];
    for (pair, number) in pairs.iter_mut().zip(numbers) {
        let size = number.unsigned_abs();
        *pair = if size < E16 { [size / E8, size % E8] } else { [size / E8 % E8, size % E8] };
    }
    for eights in &mut pairs.as_flattened_mut().as_chunks_mut().0[..numbers.len().div_ceil(4)] {
        to_digits(u64x8::load_array_ref(simd, eights)).store_array(eights);
    }
    let mut filled = 0;
    for ((&number, &end), pair) in numbers.iter().zip(ends).zip(&pairs) {
        let line = &mut text[filled..filled + PRINT_ROOM];
        line[0] = b'-';
        // No branch on the sign or the usual sizes, which are hard to predict.
        let mut len = usize::from(number < 0);
        let digits = u8x16::from_slice(simd, bytemuck::must_cast_slice(pair));
        let mut zeros = (!digits.simd_eq(b'0').to_bitmask() | 1 << 15).trailing_zeros() as usize;
        if (number as u64).wrapping_add(E16 - 1) >= 2 * E16 - 1 {
            let top = (number.unsigned_abs() / E16) as u16;
            for scale in [100, 10, 1] {
                line[len] = b'0' + (top / scale % 10) as u8;
                len += usize::from(top >= scale);
            }
            zeros = 0;
        }
        let places = u8x16::from_fn(simd, |place| place as u8) + zeros as u8;
        digits.swizzle_dyn(places).store_slice(&mut line[len..len + 16]);
        len += 16 - zeros;
        line[len] = end;
        filled += len + 1;
    }
    filled
}

/// The text of numbers below 10^8. Each step splits every field in two, and divides by multiplying.
#[inline(always)]
fn to_digits<S: Simd>(eights: u64x8<S>) -> u64x8<S> {
    let high = ((eights & 0xffff_ffff) * 109_951_163) >> 40;
    let fours: u32x16<S> = (high | (eights - high * 10_000) << 32).bitcast();
    let high = (fours * 10_486) >> 20;
    let twos: u16x32<S> = (high | (fours - high * 100) << 16).bitcast();
    let high = (twos * 103) >> 10;
    (high | (twos - high * 10) << 8).bitcast::<u64x8<S>>() | ZEROS
}
