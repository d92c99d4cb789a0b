//! Writes numbers in two passes: digits for all of them in vectors, then a copy of each one's.

use heapless::Vec;

use super::{BATCH, dispatch};

const E8: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

pub fn print<const N: usize>(numbers: &[i64], text: &mut Vec<u8, N>) {
    // Each number's last sixteen digits, as two words. The spare pair is read past, never kept.
    let mut words = [[0; 2]; BATCH + 1];
    dispatch!(_ => {
        for (pair, number) in words.iter_mut().zip(numbers) {
            let size = number.unsigned_abs();
            *pair = [(size / E8).min(E8 - 1), size % E8];
        }
        for word in words[..numbers.len()].as_flattened_mut() {
            *word = eight_digits(*word);
        }

        let mut lines = [0; (BATCH + 1) * 21];
        let (digits, mut end): (&[u8], _) = (bytemuck::must_cast_slice(&words), 0);
        for (index, (&number, &[high, low])) in numbers.iter().zip(&words).enumerate() {
            let line = &mut lines[end..][..32];
            let sign = usize::from(number < 0);
            line[0] = b'-';
            // An unsigned test, and no branch on the size or the sign, which are hard to predict.
            let length = if (number as u64).wrapping_add(E8 * E8 - 1) < 2 * E8 * E8 - 1 {
                let (first, second) = (leading_zeros(high), leading_zeros(low).min(7));
                let zeros = first + first / 8 * second;
                line[sign..][..16].copy_from_slice(&digits[16 * index + zeros..][..16]);
                sign + 16 - zeros
            } else {
                sign + write_long(number.unsigned_abs(), &mut line[sign..])
            };
            line[length] = b'\n';
            end += length + 1;
        }
        text.extend_from_slice(&lines[..end]).ok();
    });
}

/// Writes a number of 17 to 19 digits, and returns how many.
#[inline(always)]
fn write_long(number: u64, line: &mut [u8]) -> usize {
    let words = [number / E8 / E8, number / E8 % E8, number % E8].map(eight_digits);
    let count = 8 - leading_zeros(words[0]);
    line[..8].copy_from_slice(&(u64::from_le(words[0]) >> (64 - 8 * count)).to_le_bytes());
    line[count..][..16].copy_from_slice(bytemuck::must_cast_slice(&words[1..]));
    count + 16
}

#[inline(always)]
fn leading_zeros(digits: u64) -> usize {
    (u64::from_le(digits) ^ ZEROS).trailing_zeros() as usize / 8
}

/// The text of a number below 10^8, in memory order. Each step splits every field in two, and
/// divides them all with one multiplication.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let (high, low) = (number as u32 / 10_000, number as u32 % 10_000);
    let fours = u64::from(high) | u64::from(low) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    (tens | (twos - 10 * tens) << 8 | ZEROS).to_le()
}
