//! Bytes to tokens, one byte at a time.

use heapless::Vec;

use super::error::TOKEN_LIMIT;
use super::{Quote, Rule};

const CTRL_Z: u8 = 0x1a;

#[derive(Clone, Copy)]
pub enum Token {
    Number(i64),
    /// Anything else between spaces.
    Word,
    LineEnd,
}

#[derive(Clone, Debug)]
pub struct Lexer {
    /// The token so far. A wide space is known only by its last byte, so it gets room here too.
    text: Vec<u8, { TOKEN_LIMIT + 3 }, u8>,
    /// Whether `text` is a whole token, which waits to be taken.
    is_whole: bool,
    /// Whether the last byte was a CR, so that an LF ends no further line.
    pub after_cr: bool,
    /// The line that has been reached, from 0.
    pub line: u64,
}

impl Lexer {
    pub const START: Self = Self { text: Vec::new(), is_whole: false, after_cr: false, line: 0 };

    /// Whether no token has been begun.
    pub fn is_idle(&self) -> bool {
        self.text.is_empty()
    }

    /// Reads from the front of `input` as far as the next token. A number or a word comes again
    /// until it is taken. If `is_end`, there is no more input after this.
    pub fn peek(&mut self, input: &mut &[u8], is_end: bool) -> Option<Token> {
        while !self.is_whole {
            let Some((&byte, rest)) = input.split_first() else {
                self.is_whole = is_end && !self.is_idle();
                break;
            };
            if !matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | CTRL_Z) {
                self.push(byte);
            } else if !self.is_idle() {
                self.is_whole = true;
                break;
            }
            *input = rest;
            let after_cr = core::mem::replace(&mut self.after_cr, byte == b'\r');
            if ends_line(after_cr, byte) {
                self.line += 1;
                return Some(Token::LineEnd);
            }
        }
        self.is_whole.then(|| number(&self.text).map_or(Token::Word, Token::Number))
    }

    fn push(&mut self, byte: u8) {
        if self.text.push(byte).is_err() {
            self.is_whole = true;
        } else if let [before @ .., 0xc2, 0xa0] | [before @ .., 0xe3, 0x80, 0x80] = &*self.text {
            // That was a no-break space or an ideographic space.
            self.is_whole = !before.is_empty();
            self.text.truncate(before.len());
        }
    }

    pub fn take(&mut self) {
        self.text.clear();
        self.is_whole = false;
    }

    /// The byte that the waiting token is, or else 0.
    pub fn letter(&self) -> u8 {
        if let [letter] = *self.text { letter } else { 0 }
    }

    /// The waiting word, and why it is no number.
    pub fn blame(&self) -> (Quote, Rule) {
        let rule = match number(&self.text) {
            _ if self.text.len() > TOKEN_LIMIT => Rule::Short,
            Err(NoNumber::TooLarge) => Rule::Fits,
            _ => Rule::Integer,
        };
        (Quote::new(&self.text), rule)
    }
}

#[inline(always)]
pub fn ends_line(after_cr: bool, byte: u8) -> bool {
    (byte == b'\r') | (byte == b'\n') & !after_cr
}

pub enum NoNumber {
    Malformed,
    TooLarge,
}

pub fn number(token: &[u8]) -> Result<i64, NoNumber> {
    let (negative, digits) = match token {
        // The second is U+2212, the minus sign of typeset pages.
        [b'-', digits @ ..] | [0xe2, 0x88, 0x92, digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    if digits.is_empty() || token.len() > TOKEN_LIMIT || !digits.iter().all(u8::is_ascii_digit) {
        return Err(NoNumber::Malformed);
    }
    let size = digits
        .iter()
        .try_fold(0u64, |size, digit| size.checked_mul(10)?.checked_add((digit - b'0').into()));
    let value = size.and_then(|size| {
        if negative { 0i64.checked_sub_unsigned(size) } else { size.try_into().ok() }
    });
    value.ok_or(NoNumber::TooLarge)
}
