use heapless::Vec;

use super::Tokens;
use crate::division::remainder;
use crate::invariant::{Certain, InBounds};

/// Without vectors, nothing reads faster than the lexer.
#[derive(Clone)]
pub struct Scanner;

impl Scanner {
    pub const fn new() -> Self {
        Self
    }

    /// The tokens at the front of `text`, which does not start within one, and a spare number
    /// for each.
    pub fn scan<'a>(&'a mut self, _text: &'a [u8]) -> Option<(Tokens<'a>, &'a mut [i64])> {
        None
    }
}

/// Appends up to `BATCH` numbers, each with its end, to `text`, which has `PRINT_ROOM` for each.
pub fn print<const N: usize>(numbers: &[i64], ends: &[u8], text: &mut Vec<u8, N>) {
    numbers.iter().zip(ends).for_each(|(&number, &end)| print_one(number, end, text));
}

fn print_one<const N: usize>(number: i64, end: u8, text: &mut Vec<u8, N>) {
    let start = text.len();
    let mut push = |byte| text.push(byte).ok().certain();
    // The bytes are written backwards, and then turned round.
    push(end);
    let mut size = number.unsigned_abs();
    loop {
        let digit = remainder(size, const { core::num::NonZero::new(10).unwrap() });
        push(b'0' + digit as u8);
        // An exact division is a multiplication: the constant is the inverse of 5 modulo 2^64.
        size = ((size - u64::from(digit)) / 2).wrapping_mul(0xcccc_cccc_cccc_cccd);
        if size == 0 {
            break;
        }
    }
    if number < 0 {
        push(b'-');
    }
    let end = text.len();
    text.at_mut(start..end).reverse();
}
