//! Writes numbers a digit at a time.

use super::remainder;

/// Appends up to `BATCH` numbers, one a line, to `text`, which has room for 21 bytes each.
pub fn print<const N: usize>(numbers: &[i64], text: &mut heapless::Vec<u8, N>) {
    for &number in numbers {
        let (start, mut size) = (text.len(), number.unsigned_abs());
        // The line is written backwards, and then turned round.
        while text.len() == start || size > 0 {
            let digit = remainder(size, 10);
            // An exact division is a multiplication: the constant is the inverse of 5 modulo 2^64.
            size = ((size - u64::from(digit)) / 2).wrapping_mul(0xcccc_cccc_cccc_cccd);
            if text.push(b'0' + digit as u8).is_err() {
                return;
            }
        }
        if number < 0 {
            text.push(b'-').ok();
        }
        text.get_mut(start..).unwrap_or_default().reverse();
        text.push(b'\n').ok();
    }
}
