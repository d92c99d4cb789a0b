//! Reads and writes many digits at once, where that is faster.

#[cfg(not(vectors))]
mod plain;
#[cfg(vectors)]
mod print;
#[cfg(vectors)]
mod scan;

use core::ops::Range;

use super::lexer::ends_line;
use crate::invariant::InBounds;
use crate::simd::dispatch;
#[cfg(not(vectors))]
pub use plain::*;
#[cfg(vectors)]
pub use {print::print, scan::Scanner};

/// The most bytes that `print` needs, for a number and the byte after it.
pub const PRINT_ROOM: usize = 24;

/// The tokens at the front of some text. Each is a number, or one byte of any other kind, and has
/// an ASCII space or a line end after it.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a> {
    text: &'a [u8],
    /// The numbers, with 0 for any other token. Those past `len` mean nothing.
    pub values: &'a [i64],
    ends: &'a [u16],
    pub len: usize,
    /// Whether some may not be numbers. Most inputs have no such token, and are spared the search.
    has_words: bool,
}

impl Tokens<'_> {
    /// The offset of the byte after token `index`.
    #[inline(always)]
    pub fn end(&self, index: usize) -> usize {
        usize::from(*self.ends.at(index))
    }

    /// The last byte of token `index`, or 0 if there is no such token.
    #[inline(always)]
    pub fn last_byte(&self, index: usize) -> u8 {
        if index < self.len { *self.text.at(self.end(index) - 1) } else { 0 }
    }

    /// How many of the tokens at the front of `range` are numbers.
    #[inline(always)]
    pub fn numbers_among(&self, range: Range<usize>) -> usize {
        let is_number = |&index: &usize| self.last_byte(index).is_ascii_digit();
        if self.has_words { range.take_while(is_number).count() } else { range.end - range.start }
    }

    /// Whether a line end follows token `index`, after any spaces.
    #[inline(always)]
    pub fn ends_line(&self, index: usize) -> bool {
        let is_blank = |&&byte: &&u8| (byte == b' ') | (byte == b'\t');
        let after = self.text.at(self.end(index)..);
        after.first() == Some(&b'\n')
            || matches!(after.iter().find(|byte| !is_blank(byte)), Some(b'\n' | b'\r'))
    }
}

/// The line ends in `text`, which is not empty, and has fewer than 2^16.
pub fn count_lines(after_cr: bool, text: &[u8]) -> u64 {
    let pairs = text.iter().zip(text.at(1..));
    let later: u16 =
        dispatch!(_ => pairs.map(|(&last, &byte)| u16::from(ends_line(last == b'\r', byte))).sum());
    u64::from(later) + u64::from(ends_line(after_cr, *text.at(0)))
}
