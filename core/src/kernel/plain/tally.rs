//! Counts over whole blocks.

use core::ops::Range;

use super::Simd;

/// A running count of the codes that are below a threshold.
pub struct Tally(usize);

impl Tally {
    pub fn new(_: impl Simd) -> Self {
        Self(0)
    }

    /// Counts the codes below `code` in the full block at `span`: from their keys if that is faster
    /// than `exactly`, which takes a start and a length.
    pub fn scan<U>(
        &mut self,
        _keys: &[u16],
        span: Range<usize>,
        _code: U,
        exactly: impl Fn(usize, usize) -> usize,
    ) {
        self.0 += exactly(span.start, span.end - span.start);
    }

    pub fn total(&self) -> usize {
        self.0
    }
}
