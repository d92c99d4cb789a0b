//! Kernels for processors without vectors.

use core::ops::Range;

use super::{Planes, insert};
use crate::Element;
use crate::element::Word;
use crate::polygons::Motion;
use crate::text::Tokens;
use crate::tree::Node;

/// The children of a tree node.
pub const FAN_OUT: usize = 4;
/// The elements of a block of heights.
pub const BLOCK: usize = 64;
/// The extra keys that follow a sorted block.
pub const PIVOTS: usize = 0;
/// What sorting a block costs, in scans of a block.
pub const SORT_COST: usize = 16;
/// How many tokens wait between the lexer and the grammar: the longest record, and one more.
pub const TOKENS: usize = 6;
/// The slots past those that [`scan`] may overwrite.
pub const TOKEN_SPILL: usize = 0;

/// What moving `count` keys within a sorted block costs, in scans of a block.
pub const fn moves_cost(count: usize) -> usize {
    count / 8
}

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

/// Adds `pair` to the cells from slot `from` on.
#[inline(always)]
pub fn add_pair<T: Element>(_: impl Simd, node: &mut Node<[T; 2]>, from: usize, pair: [T; 2]) {
    for cell in node.get_mut(from..).unwrap_or_default() {
        *cell = [cell[0].plus(pair[0]), cell[1].plus(pair[1])];
    }
}

/// Adds `first + slot * step` to the cells from slot `from` on.
#[inline(always)]
pub fn add_ramp<T: Element>(_: impl Simd, leaf: &mut Node<T>, from: usize, first: T, step: T) {
    let mut term = first.plus(step.times(T::wrap(from as u64)));
    for cell in leaf.get_mut(from..).unwrap_or_default() {
        *cell = cell.plus(term);
        term = term.plus(step);
    }
}

/// Follows the motions from slot `from` on with `motion`.
#[inline(always)]
pub fn compose(_: impl Simd, node: &mut Node<i64>, from: usize, motion: Motion) {
    for cell in node.get_mut(from..).unwrap_or_default() {
        *cell = Motion(*cell).then(motion).0;
    }
}

/// Adds `amount` to both bounds of `blocks`.
#[inline(always)]
pub fn raise<T: Element>(
    _: impl Simd,
    lows: &mut [T],
    highs: &mut [T],
    blocks: Range<usize>,
    amount: T,
) {
    if let (Some(lows), Some(highs)) = (lows.get_mut(blocks.clone()), highs.get_mut(blocks)) {
        for (low, high) in lows.iter_mut().zip(highs) {
            (*low, *high) = (low.plus(amount), high.plus(amount));
        }
    }
}

/// Counts the `blocks` whose high bound reaches `threshold`, and calls `straddles` with each of
/// those whose low bound does not.
#[inline(always)]
pub fn classify<T: Element>(
    _: impl Simd,
    lows: &[T],
    highs: &[T],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize),
) -> usize {
    let mut reaching = 0;
    for block in blocks.start..blocks.end.min(lows.len()).min(highs.len()) {
        if highs[block] >= threshold {
            reaching += 1;
            if lows[block] < threshold {
                straddles(block);
            }
        }
    }
    reaching
}

/// Counts the elements of `part` whose code is below `code`.
pub fn count_below<U: Word>(
    _: impl Simd,
    planes: Planes<&[u16]>,
    part: Range<usize>,
    code: U,
) -> usize {
    let (keys, key) = (planes.digits.get(part.clone()).unwrap_or_default(), code.digit(0));
    if code << 16 == U::ZERO {
        return keys.iter().filter(|&&other| other < key).count();
    }
    let rest_is_below = |index| {
        let (mut rest, mut digits) = (code << 16, planes.digits_from(1, index));
        while let Some(&digit) = digits.first().filter(|_| rest != U::ZERO) {
            if digit != rest.digit(0) {
                return digit < rest.digit(0);
            }
            (rest, digits) = (rest << 16, digits.get(planes.stride..).unwrap_or_default());
        }
        false
    };
    (part.start..)
        .zip(keys)
        .filter(|&(index, &other)| other <= key && (other < key || rest_is_below(index)))
        .count()
}

/// Adds `change` to the codes of `part`, which have `digits` digits.
#[inline(always)]
pub fn add<U: Word>(
    _: impl Simd,
    planes: &mut Planes<&mut [u16]>,
    part: Range<usize>,
    change: U,
    digits: usize,
) {
    for index in part {
        let mut carry = 0;
        for place in (1..digits).rev() {
            if let Some(digit) = planes.digits.get_mut(place * planes.stride + index) {
                let sum = u32::from(*digit) + u32::from(change.digit(place)) + u32::from(carry);
                (*digit, carry) = (sum as u16, (sum >> 16) as u16);
            }
        }
        if let Some(key) = planes.digits.get_mut(index) {
            *key = key.wrapping_add(change.digit(0)).wrapping_add(carry);
        }
    }
}

/// The least and the greatest key of `span`, which starts a block.
#[inline(always)]
pub fn extremes(_: impl Simd, keys: &[u16], span: Range<usize>) -> (u16, u16) {
    let keys = keys.get(span).unwrap_or_default();
    keys.iter().fold((u16::MAX, 0), |(least, greatest), &key| (least.min(key), greatest.max(key)))
}

/// Writes `keys` to `sorted` in ascending order.
#[inline(always)]
pub fn sort(_: impl Simd, keys: &[u16; BLOCK], sorted: &mut [u16; BLOCK]) {
    for (last, &key) in keys.iter().enumerate() {
        insert(sorted.get_mut(..=last).unwrap_or_default(), key);
    }
}

/// Counts the keys below `key`, which is not above them all.
#[inline(always)]
pub fn rank(_: impl Simd, sorted: &[u16; BLOCK + PIVOTS], key: u16) -> usize {
    // Written out, because a build for size would keep the loop, at twice the instructions.
    let skip =
        |rank: usize, step: usize| if sorted[rank + step - 1] < key { rank + step } else { rank };
    skip(skip(skip(skip(skip(skip(0, 32), 16), 8), 4), 2), 1)
}

/// Reads whole tokens from the front of `text` if it can do that faster than the lexer. Returns
/// how many bytes it took, which end in a space or a line end.
pub fn scan(_text: &[u8], _after_cr: bool, _tokens: &mut Tokens) -> usize {
    0
}

/// Appends the decimal digits of `number` to `text`, which has room for 24 more bytes.
pub fn decimal<const N: usize>(mut number: u64, text: &mut heapless::Vec<u8, N>) {
    let start = text.len();
    while text.push(b'0' + (number % 10) as u8).is_ok() && number >= 10 {
        number /= 10;
    }
    text.get_mut(start..).unwrap_or_default().reverse();
}
