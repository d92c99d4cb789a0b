//! Kernels for processors without vectors.

mod blocks;
mod decimal;
mod digits;
mod remainder;
mod sort;
mod tally;
mod tree;

use crate::text::Tokens;
pub use blocks::{classify, raise};
pub use decimal::print;
pub use digits::{add, count_below};
pub use remainder::remainder;
pub use sort::{rank, sort};
pub use tally::Tally;
pub use tree::{add_line, add_ramp, compose};

/// The children of a tree node.
pub const FAN_OUT: usize = 4;
/// The elements of a wide block of heights, the kind that can be sorted.
pub const BLOCK: usize = 32;
/// The elements of a narrow one.
pub const NARROW_BLOCK: usize = BLOCK;
/// How many blocks have their frames stored side by side.
pub const GROUP: usize = 1;
/// Whether highs and origins are stored relative to lows. [`raise`] then moves only the lows, and
/// needs bounds that can take the amount.
pub const RELATIVE_FRAMES: bool = false;
/// Whether [`add`] passes over a whole block, however short the part.
pub const ADDS_WHOLE_BLOCKS: bool = false;
/// How many numbers are appended, recoded or printed at a time, through the stack.
pub const BATCH: usize = 1;
/// What sorting a block costs, in scans of a block.
pub const SORT_COST: usize = 12;
/// What sorting it again after one update costs.
pub const RESORT_COST: usize = 4;
/// How many tokens wait between the lexer and the grammar: the longest record, and one more.
pub const TOKENS: usize = 6;
/// The slots past those that [`scan`] may overwrite.
pub const TOKEN_SPILL: usize = 0;

/// The keys of a block in ascending order, then what helps the kernels: here, where each key came
/// from, a byte each.
pub type Sorted = [u16; BLOCK + BLOCK / 2];

pub trait Lane {}
impl<T> Lane for T {}

pub trait Simd: Copy {}
impl Simd for () {}

macro_rules! dispatch {
    ($simd:pat => $body:expr) => {{
        let $simd = ();
        $body
    }};
}
pub(crate) use dispatch;

/// Hints that `values[index]`, if there is one, will be needed soon.
pub fn prefetch<X>(_values: &[X], _index: usize) {}

/// Reads whole tokens from the front of `text` if it can do that faster than the lexer. Returns
/// how many bytes it took, which end in a space or a line end.
pub fn scan(_text: &[u8], _after_cr: bool, _tokens: &mut Tokens) -> usize {
    0
}
