//! Kernels for processors without vectors.

use core::ops::Range;

use super::{Frames, Planes};
use crate::Element;
use crate::element::Word;
use crate::polygons::Motion;
use crate::text::Tokens;
use crate::tree::Node;

/// The children of a tree node.
pub const FAN_OUT: usize = 4;
/// The elements of a block of heights.
pub const BLOCK: usize = 32;
/// How many blocks have their frames stored side by side.
pub const GROUP: usize = 1;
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

/// Adds an intercept and a slope to those of the cells from slot `from` on.
pub fn add_line<T: Element>(
    _: impl Simd,
    [intercepts, slopes]: &mut [Node<T>; 2],
    from: usize,
    line: [T; 2],
) {
    for slot in from..FAN_OUT {
        (intercepts[slot], slopes[slot]) =
            (intercepts[slot].plus(line[0]), slopes[slot].plus(line[1]));
    }
}

/// Adds `first + slot * step` to the cells from slot `from` on.
pub fn add_ramp<T: Element>(_: impl Simd, leaf: &mut Node<T>, from: usize, first: T, step: T) {
    let mut term = first.plus(step.times(T::wrap(from as u64)));
    for cell in leaf.get_mut(from..).unwrap_or_default() {
        *cell = cell.plus(term);
        term = term.plus(step);
    }
}

/// Follows the motions from slot `from` on with `motion`, whose mirror mask is `mirror`.
pub fn compose(_: impl Simd, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    for cell in node.get_mut(from..).unwrap_or_default() {
        *cell = (*cell ^ mirror).wrapping_add(motion.0.wrapping_sub(mirror));
    }
}

/// Adds `amount` to the frames of `blocks`. Bounds stop at the ends of `T`, and origins wrap.
pub fn raise<T: Element>(_: impl Simd, frames: &mut [Frames<T>], blocks: Range<usize>, amount: T) {
    for [[low], [high], [origin], _] in frames.get_mut(blocks).unwrap_or_default() {
        (*low, *high, *origin) =
            (low.saturating_add(amount), high.saturating_add(amount), origin.plus(amount));
    }
}

/// Counts the `blocks` whose high bound reaches `threshold`, and calls `straddles` with each of
/// those whose low bound does not.
pub fn classify<T: Element>(
    _: impl Simd,
    frames: &[Frames<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize, &Frames<T>),
) -> usize {
    let mut reaching = 0;
    #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
    for block in blocks.start..blocks.end.min(frames.len()) {
        let [[low], [high], ..] = frames[block];
        if high >= threshold {
            reaching += 1;
            if low < threshold {
                straddles(block, &frames[block]);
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
    let (Some(keys), key) = (planes.digits.get(part.clone()), code.digit(0)) else { return 0 };
    if code << 16 == U::ZERO {
        return keys.iter().filter(|&&other| other < key).count();
    }
    let rest_is_below = |index: usize| {
        let digit =
            |place: usize| planes.digits.get(place * planes.stride + index).copied().unwrap_or(0);
        // Digits that the frame lacks may hold anything, but then `code` has a 0, which none is below.
        (1..size_of::<U>() / 2).rev().fold(false, |below, place| {
            u32::from(digit(place)) < u32::from(code.digit(place)) + u32::from(below)
        })
    };
    let is_below =
        |&(index, &other): &(usize, &u16)| other <= key && (other < key || rest_is_below(index));
    (part.start..).zip(keys).filter(is_below).count()
}

/// Adds `change` to the codes of `part`, which have `digits` digits.
pub fn add<U: Word>(
    _: impl Simd,
    planes: Planes<&mut [u16]>,
    part: Range<usize>,
    change: U,
    digits: usize,
) {
    let (keys, others) = planes.digits.split_at_mut_checked(planes.stride).unwrap_or_default();
    for index in part.start..part.end.min(keys.len()) {
        let mut carry = 0;
        for place in (1..size_of::<U>() / 2).rev() {
            if place < digits
                && let Some(digit) = others.get_mut((place - 1) * planes.stride + index)
            {
                let sum = u32::from(*digit) + u32::from(change.digit(place)) + u32::from(carry);
                (*digit, carry) = (sum as u16, (sum >> 16) as u16);
            }
        }
        keys[index] = keys[index].wrapping_add(change.digit(0)).wrapping_add(carry);
    }
}

/// The least and the greatest key of `span`, which starts a block.
pub fn extremes(_: impl Simd, keys: &[u16], span: Range<usize>) -> (u16, u16) {
    keys.get(span)
        .unwrap_or_default()
        .iter()
        .fold((u16::MAX, 0), |(least, greatest), &key| (least.min(key), greatest.max(key)))
}

/// Sorts `keys` into `sorted`. If `again`, that holds their order before some of them changed.
pub fn sort(_: impl Simd, keys: &[u16; BLOCK], sorted: &mut Sorted, again: bool) {
    // An insertion sort, which costs little more than a pass when little has changed.
    let mut greatest = 0;
    if !again {
        (0..BLOCK).for_each(|place| places(sorted)[place] = place as u8);
    }
    for last in 0..BLOCK {
        let key = keys[usize::from(places(sorted)[last]) % BLOCK];
        sorted[last] = key;
        if usize::from(key) < greatest {
            sink(sorted, last);
        } else {
            greatest = key.into();
        }
    }
}

/// Moves the key at `from` down to where it belongs. Out of line, so that the pass stays tight.
#[inline(never)]
fn sink(sorted: &mut Sorted, from: usize) {
    for at in (0..from % BLOCK).rev() {
        if sorted[at] <= sorted[at + 1] {
            break;
        }
        sorted.swap(at, at + 1);
        places(sorted).swap(at, at + 1);
    }
}

#[inline(always)]
fn places(sorted: &mut Sorted) -> &mut [u8] {
    bytemuck::must_cast_slice_mut(&mut sorted[BLOCK..])
}

/// The place of the first sorted key that is at least `key`, or else of the last.
#[inline(never)]
pub fn rank(_: impl Simd, sorted: &Sorted, key: u16) -> usize {
    // Written out, because a build for size would keep the loop, at twice the instructions.
    let skip =
        |rank: usize, step: usize| if sorted[rank + step - 1] < key { rank + step } else { rank };
    skip(skip(skip(skip(skip(0, 16), 8), 4), 2), 1)
}

/// `number % divisor`, or 0 for a divisor of 0. The general routine would cost a kilobyte of flash.
pub fn remainder(number: u64, divisor: u32) -> u32 {
    let Some(top) = ((number >> 32) as u32).checked_rem(divisor) else { return 0 };
    // Long division by 16-bit digits. With the divisor scaled up, each guess falls short by little.
    let scale = divisor.leading_zeros();
    let (low, divisor) = ((number as u32) << scale, divisor << scale);
    let bring_down = |rest: u32, digit: u32| {
        let guess = rest / ((divisor >> 16) + 1);
        let mut rest =
            (u64::from(rest) << 16 | u64::from(digit)) - u64::from(guess) * u64::from(divisor);
        while rest >= divisor.into() {
            rest -= u64::from(divisor);
        }
        rest as u32
    };
    let high = top << scale | (number as u32) >> 1 >> (31 - scale);
    bring_down(bring_down(high, low >> 16), low & 0xffff) >> scale
}

/// Reads whole tokens from the front of `text` if it can do that faster than the lexer. Returns
/// how many bytes it took, which end in a space or a line end.
pub fn scan(_text: &[u8], _after_cr: bool, _tokens: &mut Tokens) -> usize {
    0
}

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
