//! Writes a number eight digits at a time. Its size and its sign are hard to predict, so below
//! 10^16 nothing branches on them.

use heapless::Vec;

use super::PRINT_ROOM;
use crate::invariant::Certain;

const E8: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

#[inline(always)]
pub fn print<const N: usize>(number: i64, end: u8, text: &mut Vec<u8, N>) {
    let start = text.len();
    text.extend_from_slice(&[b'-'; PRINT_ROOM]).ok().certain_or(|| ());
    let line = &mut text[start..];
    let size = number.unsigned_abs();
    let mut len = usize::from(number < 0);
    // Each group of digits drops its leading zeros, unless an earlier group has begun the number.
    let mut write = |group: u64, at_least: usize| {
        let digits = eight_digits(group);
        let zeros = (digits.trailing_zeros() as usize / 8).min(8 - at_least);
        let shown = (digits | ZEROS).wrapping_shr(8 * zeros as u32);
        line[len..][..8].copy_from_slice(&shown.to_le_bytes());
        len += 8 - zeros;
    };
    if size < E8 * E8 {
        write(size / E8, 0);
    } else {
        write(size / E8 / E8, 0);
        write(size / E8 % E8, 8);
    }
    write(size % E8, core::hint::select_unpredictable(size < E8, 1, 8));
    line[len] = end;
    text.truncate(start + len + 1);
}

/// The digits of a number below 10^8, the first in the lowest byte. Each step splits every field
/// in two, and divides them all with one multiplication.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = u64::from(number as u32 / 10_000) | u64::from(number as u32 % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}
