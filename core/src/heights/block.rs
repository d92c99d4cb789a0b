//! Updates within one block. A `part` is a range of elements that lies in one.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use super::width::Width;
use crate::element::extremes;
use crate::kernel::{self, ADDS_WHOLE_BLOCKS, RESORT_COST, Simd, dispatch};
use crate::{Array, Element, Storage};

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    /// Adds `amount` to `part`, where every sum fits.
    #[cfg_attr(feature = "simd", inline(always))]
    pub(super) fn add_part(
        &mut self,
        simd: impl Simd,
        width: Width,
        part: Range<usize>,
        mut amount: T,
    ) {
        let (block, Range { mut start, mut end }) = (width.block_of(part.start), part);
        let span = self.filled(width.span(block));
        let Some(old) = self.frame(block).filter(|_| start < end) else { return };
        let mut frame =
            old.stretched(old.low.saturating_add(amount), old.high.saturating_add(amount));
        let has_loosened = frame.is_much_wider_than(old);

        // If the rest of the block is one range and the shorter, raise it all and lower the rest.
        let flip = !ADDS_WHOLE_BLOCKS
            & ((start == span.start) | (end == span.end))
            & (2 * (end - start) > span.end - span.start);
        let rest = if start == span.start { (end, span.end) } else { (span.start, start) };
        (start, end) =
            (select_unpredictable(flip, rest.0, start), select_unpredictable(flip, rest.1, end));
        frame.window.origin = frame.window.origin.plus(select_unpredictable(flip, amount, T::ZERO));
        amount = select_unpredictable(flip, T::ZERO.minus(amount), amount);
        if !frame.fits_window() {
            self.recentre(block, &mut frame);
        }

        let (change, digits) = (frame.window.encode_change(amount), frame.window.digits());
        let seen = kernel::add(simd, self.planes_mut(), span.clone(), start..end, change, digits);
        frame.is_sorted &= self.state.ledger.pay(RESORT_COST) && width.is_wide();
        if frame.is_sorted {
            self.sort(block, true);
        }

        if let Some(seen) = seen {
            frame = frame.narrowed(seen);
        }
        if seen.map_or(has_loosened, |_| frame.has_loose_window()) {
            self.narrow(block, span, &mut frame);
        }
        self.set_frame(block, frame);
    }

    /// Appends `values`, which end in the block where they start.
    #[inline(always)]
    pub(super) fn append_part(&mut self, values: &[T]) {
        let (start, block) = (self.len, self.state.width.block_of(self.len));
        let (low, high) = extremes(values);
        self.state.peak = self.state.peak.max(low.magnitude()).max(high.magnitude());
        let Some(old) = self.frame(block) else { return };
        let mut frame = old.stretched(low, high);
        let is_first = start == self.state.width.span(block).start;
        if is_first {
            (frame.low, frame.high) = (low, high);
        }
        if is_first || !frame.fits_window() {
            self.recentre(block, &mut frame);
        }
        self.set_frame(block, frame);
        self.encode(frame.window, start, values);
        self.len = start + values.len();
    }

    /// Sorts the keys of a full block. If `again`, they were sorted before the last update.
    #[inline(never)]
    pub(super) fn sort(&mut self, block: usize, again: bool) {
        if let Some((keys, sorted)) = self.keys_and_sorted(block) {
            dispatch!(simd => kernel::sort(simd, keys, sorted, again));
        }
    }

    /// Draws the bounds of `frame` in to the keys of `span`, and then its window to the bounds.
    #[inline(always)]
    fn narrow(&mut self, block: usize, span: Range<usize>, frame: &mut Frame<T>) {
        loop {
            let keys = self.planes().digits.get(span.clone()).unwrap_or_default();
            *frame = frame.narrowed(extremes(keys));
            if !frame.has_loose_window() {
                return;
            }
            self.recentre(block, frame);
        }
    }
}
