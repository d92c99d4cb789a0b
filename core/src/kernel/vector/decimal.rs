//! Decimal digits, eight to a word, with no branch on their count.

use heapless::Vec;

const E8: u64 = 100_000_000;
const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);

#[inline(always)]
pub fn decimal<const N: usize>(number: u64, text: &mut Vec<u8, N>) {
    if number < E8 * E8 {
        significant_digits(number, text);
    } else {
        significant_digits(number / E8, text);
        append(eight_digits(number % E8).into(), 8, text);
    }
}

#[inline(always)]
fn significant_digits<const N: usize>(number: u64, text: &mut Vec<u8, N>) {
    let digits =
        u128::from(eight_digits(number / E8)) | u128::from(eight_digits(number % E8)) << 64;
    let leading_zeros = (digits | 1 << 120).trailing_zeros() / 8;
    append(digits >> (8 * leading_zeros), 16 - leading_zeros as usize, text);
}

/// The digits of `number`, the first in the lowest byte. Each step splits every field in two, and
/// divides them all with one multiplication.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

#[inline(always)]
fn append<const N: usize>(digits: u128, count: usize, text: &mut Vec<u8, N>) {
    let end = text.len() + count;
    if text.extend_from_slice(&(digits | ZEROS).to_le_bytes()).is_ok() {
        text.truncate(end);
    }
}
