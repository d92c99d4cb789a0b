//! Exact overflow checks: a running bound at first, and a count once that has outgrown the type.

use core::ops::Range;

use num_traits::Saturating;

use super::HeightsKind;
use crate::kernel::{self, RELATIVE_FRAMES, dispatch};
use crate::{Array, Element, Error, Storage};

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    /// Refuses `amount` for `range`, or else notes that it will be added.
    #[inline(always)]
    pub(super) fn permit(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        self.state.peak = self.state.peak.saturating_add(amount.magnitude());
        if self.state.peak <= T::max_value().to_bits() { Ok(()) } else { self.check(range, amount) }
    }

    #[cfg_attr(feature = "simd", inline(never))]
    fn check(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        // Either the least element that can fall by `amount`, or the least that cannot rise by it.
        let threshold = T::min_value().minus(amount);
        let safe = if amount > T::ZERO { 0 } else { range.end - range.start };
        if self.count(range.clone(), threshold) != safe {
            return Err(Error::Overflow);
        }
        if RELATIVE_FRAMES {
            self.draw_in_bounds(self.state.width.split(range).1, threshold, amount);
        }
        Ok(())
    }

    /// Makes the bounds of `blocks` able to take `amount`, as their elements are. Only a block
    /// that straddles `threshold` can need it.
    fn draw_in_bounds(&mut self, blocks: Range<usize>, threshold: T, amount: T) {
        let (mut first, mut end) = (blocks.end, 0);
        let straddles = |block: usize, _: &_| (first, end) = (first.min(block), block + 1);
        dispatch!(simd => kernel::classify(simd, self.frames(), blocks, threshold, straddles));
        for block in first..end {
            if let Some(mut frame) = self.frame(block) {
                frame.low = frame.low.saturating_add(amount).minus(amount);
                frame.high = frame.high.saturating_add(amount).minus(amount);
                self.set_frame(block, frame);
            }
        }
    }
}
