//! The queue between the lexer and the grammar.

use crate::kernel::{TOKEN_SPILL, TOKENS};

/// The most fields after the code of an operation.
pub const MOST_FIELDS: usize = 4;
const SLOTS: usize = TOKENS + TOKEN_SPILL;

/// Tokens as parallel arrays, which vector code fills eight at a time.
///
/// A token is a number or a *word*. A word of one letter has the value of that byte less `b'0'`,
/// as if it were a digit. Any other word has the value 0, and is the last token.
#[derive(Clone)]
pub struct Tokens {
    pub values: [i64; SLOTS],
    /// Twice the token's line, plus one if it is a word.
    pub marks: [u64; SLOTS],
    pub len: usize,
    /// Whether there may be a word. Most inputs have none, and are spared the search.
    pub has_words: bool,
    /// The line that the lexer has reached. Lines count from 0.
    pub line: u64,
}

impl Tokens {
    pub const EMPTY: Self =
        Self { values: [0; SLOTS], marks: [0; SLOTS], len: 0, has_words: false, line: 0 };

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len + TOKEN_SPILL >= TOKENS
    }

    /// Whether the longest record, and a token after it, lie at `index`.
    #[inline]
    pub fn holds_record_at(&self, index: usize) -> bool {
        index < TOKENS && index + MOST_FIELDS + 1 < self.len
    }

    #[inline]
    pub fn push(&mut self, value: i64, is_word: bool) {
        if let (Some(slot), Some(mark)) =
            (self.values.get_mut(self.len), self.marks.get_mut(self.len))
        {
            (*slot, *mark) = (value, 2 * self.line + u64::from(is_word));
            self.has_words |= is_word;
            self.len += 1;
        }
    }

    #[inline]
    pub fn value(&self, index: usize) -> i64 {
        self.values.get(index).copied().unwrap_or(0)
    }

    /// The mark of a token; past the last, that of a number at the place the lexer has reached.
    #[inline]
    fn mark(&self, index: usize) -> u64 {
        self.marks.get(index).copied().filter(|_| index < self.len).unwrap_or(2 * self.line)
    }

    #[inline]
    pub fn line_of(&self, index: usize) -> u64 {
        self.mark(index) / 2
    }

    /// Whether a line end has been read right after token `index`.
    #[inline]
    pub fn ends_line(&self, index: usize) -> bool {
        self.line_of(index + 1) != self.line_of(index)
    }

    /// The letter that token `index` is, if any.
    #[inline]
    pub fn letter(&self, index: usize) -> Option<u8> {
        (self.is_word(index) && self.value(index) != 0).then(|| b'0' + self.value(index) as u8)
    }

    #[inline]
    pub fn is_word(&self, index: usize) -> bool {
        self.mark(index) % 2 == 1
    }

    /// The first word among tokens `start..end`.
    #[inline]
    pub fn first_word(&self, start: usize, end: usize) -> Option<usize> {
        if self.has_words { (start..end).find(|&index| self.is_word(index)) } else { None }
    }

    pub fn clear(&mut self) {
        (self.len, self.has_words, self.line) = (0, false, 0);
    }

    /// Drops the first `count` tokens.
    pub fn discard(&mut self, count: usize) {
        self.len -= count;
        for index in 0..self.len.min(SLOTS) {
            self.values[index] = self.value(index + count);
            self.marks[index] = self.marks.get(index + count).copied().unwrap_or(0);
        }
    }
}
