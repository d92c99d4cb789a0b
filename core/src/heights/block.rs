//! Work within one block. A `part` is a non-empty range of elements that lies in one.

use core::ops::Range;

use num_traits::ConstZero;

use super::frame::Frame;
use super::{HeightsKind, sorted};
use crate::element::Word;
use crate::kernel::{self, BLOCK, SORT_COST, Simd, dispatch, moves_cost};
use crate::{Array, Element, Storage};

/// How many values are decoded at a time, on the stack.
const BATCH: usize = if cfg!(feature = "simd") { 256 } else { 4 };

impl<T: Element, S: Storage> Array<HeightsKind<T>, S> {
    /// Counts the elements of `part` that are at least `threshold`.
    #[inline(always)]
    pub(super) fn count_part(&self, simd: impl Simd, part: Range<usize>, threshold: T) -> usize {
        let (frame, _) = self.frame(part.start / BLOCK);
        if threshold <= frame.low {
            part.len()
        } else if threshold > frame.high {
            0
        } else {
            part.len() - kernel::count_below(simd, self.planes(), part, frame.encode(threshold))
        }
    }

    /// Counts the elements below `threshold` in a full block whose bounds straddle it. Returns
    /// also whether the block's keys were sorted.
    #[inline(always)]
    pub(super) fn count_below(&self, simd: impl Simd, block: usize, threshold: T) -> (usize, bool) {
        let (frame, is_sorted) = self.frame(block);
        let code = frame.encode(threshold);
        if is_sorted && let Some(sorted) = self.sorted(block) {
            let rank = kernel::rank(simd, sorted, code.digit(0));
            // Elements that share the key need their other digits compared, unless those are zero.
            if code << 16 == T::Unsigned::ZERO || sorted[rank % BLOCK] != code.digit(0) {
                return (rank, true);
            }
        }
        (
            kernel::count_below(simd, self.planes(), block * BLOCK..(block + 1) * BLOCK, code),
            is_sorted,
        )
    }

    /// Adds `amount` to `part`, modulo the width of `T`.
    #[inline(always)]
    pub(super) fn add_part(&mut self, simd: impl Simd, part: Range<usize>, amount: T) {
        let block = part.start / BLOCK;
        let span = self.span(block);
        let (frame, is_sorted) = self.frame(block);
        let (mut frame, is_sorted, moved, change) = match plan(frame, &span, &part, amount) {
            Some((frame, moved, change)) => (frame, is_sorted, moved, change),
            None => (self.make_room(part.clone(), amount), false, part, amount),
        };

        let cost = moves_cost(moved.len());
        let stays_sorted = self.state.ledger.pay(cost.min(SORT_COST)) && is_sorted;
        let change = frame.encode_change(change);
        let (mut planes, sorted) = self.planes_mut(block);
        let (least, greatest) = match sorted {
            Some(sorted) if stays_sorted && cost < SORT_COST => {
                for index in moved {
                    let old = planes.key(index);
                    kernel::add(simd, &mut planes, index..index + 1, change, frame.digits());
                    sorted::replace(simd, sorted, old, planes.key(index));
                }
                sorted::extremes(sorted)
            }
            _ => {
                kernel::add(simd, &mut planes, moved, change, frame.digits());
                kernel::extremes(simd, planes.digits, span)
            }
        };

        frame = frame.narrowed_to_keys(least, greatest);
        self.set_frame(block, frame, stays_sorted);
        if frame.is_loose() {
            self.tighten(block);
        } else if stays_sorted && cost >= SORT_COST {
            self.sort(block);
        }
    }

    /// Appends `values`, which end in the block where they start.
    #[inline(always)]
    pub(super) fn append_part(&mut self, values: &[T]) {
        let block = self.len / BLOCK;
        let (low, high) = extremes(values, (T::max_value(), T::min_value()));
        let frame = if self.len.is_multiple_of(BLOCK) {
            Frame::around(low, high)
        } else {
            self.widen(block, low, high)
        };
        self.set_frame(block, frame, false);
        self.encode(frame, self.len, values);
        self.len += values.len();
    }

    /// Sorts the keys of a full block.
    pub(super) fn sort(&mut self, block: usize) {
        let (planes, sorted) = self.planes_mut(block);
        if let (Some(keys), Some(sorted)) = (planes.digits.as_chunks().0.get(block), sorted) {
            dispatch!(simd => sorted::build(simd, sorted, keys));
            self.set_frame(block, self.frame(block).0, true);
        }
    }

    /// The least and the greatest element of `part`.
    pub(super) fn extremes(&self, part: Range<usize>) -> (T, T) {
        let (frame, _) = self.frame(part.start / BLOCK);
        let (mut found, mut batch) = ((T::max_value(), T::min_value()), [T::ZERO; BATCH]);
        dispatch!(_ => for range in super::cut(part, BATCH) {
            found = extremes(self.decode(frame, range, &mut batch), found);
        });
        found
    }

    /// A frame for the block of `part` in which the part can take `amount`.
    #[cold]
    fn make_room(&mut self, part: Range<usize>, amount: T) -> Frame<T> {
        let (low, high) = self.extremes(part.clone());
        self.widen(part.start / BLOCK, low.plus(amount), high.plus(amount))
    }

    /// A frame for `block` that takes in `low..=high` as well. The caller stores it.
    fn widen(&mut self, block: usize, low: T, high: T) -> Frame<T> {
        let (frame, _) = self.frame(block);
        frame
            .covering(low, high)
            .unwrap_or_else(|| self.recode(block, low.min(frame.low), high.max(frame.high)))
    }

    /// Moves `block` to the smallest window that holds it.
    #[cold]
    fn tighten(&mut self, block: usize) {
        let (low, high) = self.extremes(self.span(block));
        let frame = self.recode(block, low, high);
        self.set_frame(block, frame, false);
    }

    /// Rewrites the digits of `block` for a frame around `low..=high`. The caller stores it.
    fn recode(&mut self, block: usize, low: T, high: T) -> Frame<T> {
        let (old, new) = (self.frame(block).0, Frame::around(low, high));
        let mut batch = [T::ZERO; BATCH];
        dispatch!(_ => for range in super::cut(self.span(block), BATCH) {
            let values = self.decode(old, range.clone(), &mut batch);
            self.encode(new, range.start, values);
        });
        new
    }

    /// Reads the elements of `range` into the front of `batch`.
    #[inline(always)]
    pub(super) fn decode<'a>(
        &self,
        frame: Frame<T>,
        range: Range<usize>,
        batch: &'a mut [T],
    ) -> &'a [T] {
        let values = batch.get_mut(..range.len()).unwrap_or_default();
        let planes = self.planes();
        for place in 0..frame.digits() {
            for (code, &digit) in values.iter_mut().zip(planes.digits_from(place, range.start)) {
                *code = if place == 0 { T::ZERO } else { *code } | T::from_digit(place, digit);
            }
        }
        values.iter_mut().for_each(|value| *value = frame.decode(value.to_bits()));
        values
    }

    #[inline(always)]
    fn encode(&mut self, frame: Frame<T>, start: usize, values: &[T]) {
        let (mut planes, _) = self.planes_mut(start / BLOCK);
        for place in 0..frame.digits() {
            for (digit, &value) in planes.digits_from_mut(place, start).iter_mut().zip(values) {
                *digit = frame.encode(value).digit(place);
            }
        }
    }
}

/// How to add `amount` to `part` of `span` within the present window, if its bounds show that it
/// fits: the new frame, the elements whose codes change, and by how much.
#[inline(always)]
fn plan<T: Element>(
    frame: Frame<T>,
    span: &Range<usize>,
    part: &Range<usize>,
    amount: T,
) -> Option<(Frame<T>, Range<usize>, T)> {
    let raised = frame.raised(amount)?;
    let rest = if part.start == span.start { part.end..span.end } else { span.start..part.start };
    // If the rest is one range and the shorter, raise the whole block and lower the rest again.
    if rest.len() < part.len() && rest.len() + part.len() == span.len() {
        Some((raised.covering(frame.low, frame.high)?, rest, T::ZERO.minus(amount)))
    } else {
        Some((frame.covering(raised.low, raised.high)?, part.clone(), amount))
    }
}

#[inline(always)]
fn extremes<T: Element>(values: &[T], so_far: (T, T)) -> (T, T) {
    values.iter().fold(so_far, |(low, high), &value| (low.min(value), high.max(value)))
}
