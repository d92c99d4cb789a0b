//! Bytes to tokens.

use heapless::Vec;

use super::{Fault, Field, Quote, Rule, Tokens};
use crate::kernel;

/// The most bytes in a token.
pub const TOKEN_LIMIT: usize = 32;

const CTRL_Z: u8 = 0x1a;

#[derive(Clone)]
pub struct Lexer {
    /// The token so far. A wide space is known only by its last byte, so it gets room here too.
    token: Vec<u8, { TOKEN_LIMIT + 3 }, u8>,
    after_cr: bool,
    /// Whether `token` is a bad one, which ends the reading.
    stuck: bool,
}

impl Lexer {
    pub const fn new() -> Self {
        Self { token: Vec::new(), after_cr: false, stuck: false }
    }

    pub fn is_stuck(&self) -> bool {
        self.stuck
    }

    /// Reads from the front of `text` until it is empty, the queue is full, or a token is bad.
    pub fn read(&mut self, text: &mut &[u8], tokens: &mut Tokens) {
        while !tokens.is_full() && !self.stuck {
            if self.token.is_empty()
                && let Some([.., last]) =
                    text.split_off(..kernel::scan(text, self.after_cr, tokens))
            {
                self.after_cr = *last == b'\r';
            } else if let Some(&byte) = text.split_off_first() {
                self.read_byte(byte, tokens);
            } else {
                break;
            }
        }
    }

    fn read_byte(&mut self, byte: u8, tokens: &mut Tokens) {
        if matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | CTRL_Z) {
            self.end_token(tokens);
            tokens.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_cr);
        } else if self.token.push(byte).is_err() {
            self.end_token(tokens);
        } else if let [before @ .., 0xc2, 0xa0] | [before @ .., 0xe3, 0x80, 0x80] =
            self.token.as_slice()
        {
            // That was a no-break space or an ideographic space.
            self.token.truncate(before.len());
            self.end_token(tokens);
        }
        self.after_cr = byte == b'\r';
    }

    /// Queues the token so far, if there is one.
    pub fn end_token(&mut self, tokens: &mut Tokens) {
        if self.token.is_empty() || self.stuck {
            return;
        }
        match (self.token.as_slice(), number(&self.token)) {
            (_, Ok(value)) => tokens.push(value, false),
            (&[letter], _) if letter.is_ascii_alphabetic() => {
                tokens.push((letter - b'0').into(), true)
            }
            _ => {
                self.stuck = true;
                return tokens.push(0, true);
            }
        }
        self.token.clear();
    }

    /// Why the word at `index` will not do as `field`, which must keep to `rule`.
    pub fn blame(&self, tokens: &Tokens, index: usize, field: Field, rule: Rule) -> Fault {
        let letter = tokens.letter(index);
        let text = letter.as_ref().map_or(self.token.as_slice(), core::slice::from_ref);
        let rule = match number(text) {
            _ if field == Field::Operation => rule,
            _ if text.len() > TOKEN_LIMIT => Rule::Short,
            Err(NoNumber::TooLarge) => Rule::Fits,
            _ => rule,
        };
        Fault::BadWord { field, found: Quote::new(text), rule }
    }
}

enum NoNumber {
    Malformed,
    TooLarge,
}

fn number(token: &[u8]) -> Result<i64, NoNumber> {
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
