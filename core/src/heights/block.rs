//! Work within one block. A `part` is a range of elements that lies in one.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use crate::element::Word;
use crate::kernel::{self, BATCH, BLOCK, RESORT_COST, Simd, dispatch};
use crate::{Array, Element, Storage};

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    /// Adds `amount` to `part`, where every sum fits.
    #[cfg_attr(feature = "simd", inline(always))]
    pub(super) fn add_part(&mut self, simd: impl Simd, part: Range<usize>, mut amount: T) {
        let (block, Range { mut start, mut end }) = (part.start / BLOCK, part);
        let (span, Some(old)) = (self.span(block), self.frame(block).filter(|_| start < end))
        else {
            return;
        };
        let mut frame =
            old.stretched(old.low.saturating_add(amount), old.high.saturating_add(amount));
        let needs_narrowing = frame.is_much_wider_than(old);

        // If the rest of the block is one range and the shorter, raise it all and lower the rest.
        let flip = ((start == span.start) | (end == span.end))
            & (2 * (end - start) > span.end - span.start);
        let rest = if start == span.start { (end, span.end) } else { (span.start, start) };
        (start, end) =
            (select_unpredictable(flip, rest.0, start), select_unpredictable(flip, rest.1, end));
        frame.origin = frame.origin.plus(select_unpredictable(flip, amount, T::ZERO));
        amount = select_unpredictable(flip, T::ZERO.minus(amount), amount);
        if !frame.holds() {
            self.recode(block, &mut frame);
        }

        kernel::add(
            simd,
            self.planes_mut(),
            start..end,
            frame.encode_change(amount),
            frame.digits(),
        );
        frame.is_sorted &= self.state.ledger.pay(RESORT_COST);
        if frame.is_sorted {
            self.sort(block, true);
        }

        if needs_narrowing {
            self.narrow(simd, block, span, &mut frame);
        }
        self.set_frame(block, frame);
    }

    /// Draws the bounds of `frame` in to the keys of `span`, and then its window to the bounds.
    #[inline(always)]
    fn narrow(&mut self, simd: impl Simd, block: usize, span: Range<usize>, frame: &mut Frame<T>) {
        loop {
            *frame = frame.narrowed(kernel::extremes(simd, self.planes().digits, span.clone()));
            if !frame.is_loose() {
                return;
            }
            self.recode(block, frame);
        }
    }

    /// Appends `values`, which end in the block where they start.
    #[inline(always)]
    pub(super) fn append_part(&mut self, values: &[T]) {
        let (start, block) = (self.len, self.len / BLOCK);
        let (low, high) =
            values.iter().fold((T::max_value(), T::min_value()), |(low, high), &value| {
                (low.min(value), high.max(value))
            });
        self.state.peak = self.state.peak.covering(low).covering(high);
        let Some(old) = self.frame(block) else { return };
        let (mut frame, is_first) = (old.stretched(low, high), start.is_multiple_of(BLOCK));
        if is_first {
            (frame.low, frame.high) = (low, high);
        }
        if is_first || !frame.holds() {
            self.recode(block, &mut frame);
        }
        self.set_frame(block, frame);
        self.encode(&frame, start, values);
        self.len = start + values.len();
    }

    /// Sorts the keys of a full block. If `again`, they were sorted before the last update.
    #[inline(never)]
    pub(super) fn sort(&mut self, block: usize, again: bool) {
        if let Some((keys, sorted)) = self.keys_and_sorted(block) {
            dispatch!(simd => kernel::sort(simd, keys, sorted, again));
        }
    }

    /// Moves `block` to the smallest window around the bounds of its `frame`.
    #[cold]
    #[inline(never)]
    fn recode(&mut self, block: usize, frame: &mut Frame<T>) {
        let new = Frame::around(frame.low, frame.high);
        let Range { mut start, end } = self.span(block);
        dispatch!(_ => while start < end {
            let values = self.decode::<BATCH>(frame, start);
            self.encode(&new, start, &values[..BATCH.min(end - start)]);
            start += BATCH;
        });
        *frame = new;
    }

    /// The elements from `start` on. Any past the end of its block come out as nonsense.
    #[inline(always)]
    pub(super) fn decode<const COUNT: usize>(&self, frame: &Frame<T>, start: usize) -> [T; COUNT] {
        let mut values = [T::ZERO; COUNT];
        for place in 0..frame.digits() {
            for (code, &digit) in values.iter_mut().zip(self.planes().digits_from(place, start)) {
                *code = *code | T::from_digit(place, digit);
            }
        }
        values.iter_mut().for_each(|value| *value = frame.decode(value.to_bits()));
        values
    }

    /// Writes `values`, the first of which is at `start`.
    #[inline(always)]
    fn encode(&mut self, &frame: &Frame<T>, start: usize, values: &[T]) {
        let mut planes = self.planes_mut();
        for place in 0..frame.digits() {
            for (digit, &value) in planes.digits_from_mut(place, start).iter_mut().zip(values) {
                *digit = frame.encode(value).digit(place);
            }
        }
    }
}
