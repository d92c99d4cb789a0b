//! Counts the elements at or above a threshold.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use super::width::{Width, dispatch_width};
use crate::element::Word;
use crate::kernel::{self, BLOCK, Simd, Tally};
use crate::{Array, Element, Storage};

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    #[cfg_attr(feature = "simd", inline(always))]
    pub(super) fn count(&self, range: Range<usize>, threshold: T) -> usize {
        dispatch_width!(self.state.width, |simd, width| {
            let (head, blocks, tail) = width.split(range);
            self.count_blocks(simd, width, blocks, threshold)
                + self.count_part(simd, width, head, threshold)
                + self.count_part(simd, width, tail, threshold)
        })
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn count_part(&self, simd: impl Simd, width: Width, part: Range<usize>, threshold: T) -> usize {
        let len = part.end - part.start;
        let Some(frame) = self.frame(width.block_of(part.start)).filter(|_| len > 0) else {
            return 0;
        };
        let reaching = select_unpredictable(threshold <= frame.high, len, 0);
        if (frame.low < threshold) & (threshold <= frame.high) {
            reaching - self.count_below(simd, part.start, len, frame.window.encode(threshold))
        } else {
            reaching
        }
    }

    #[inline(always)]
    fn count_blocks(
        &self,
        simd: impl Simd,
        width: Width,
        blocks: Range<usize>,
        threshold: T,
    ) -> usize {
        if cfg!(feature = "simd") && blocks.is_empty() {
            return 0;
        }
        let (keys, all_sorted, mut scanned) =
            (self.planes().digits, self.sorted(), Tally::new(simd));
        let (mut straddling, mut ranked, mut missed) = (0, 0, 0);
        let reaching = kernel::classify(
            simd,
            self.frames(),
            blocks,
            threshold,
            #[inline(always)]
            |block, frames| {
                straddling += 1;
                let frame = Frame::<T>::load(frames, block);
                let code = frame.window.encode(threshold);
                if !(width.is_wide() && frame.is_sorted) {
                    missed = block + 1;
                } else if let Some(sorted) = all_sorted.get(block) {
                    let rank = kernel::rank(simd, sorted, code.digit(0));
                    // Otherwise the key is tied, and the other digits must settle it.
                    if T::Unsigned::from_digit(0, sorted[rank % BLOCK]) >= code {
                        ranked += rank;
                        return;
                    }
                }
                scanned.scan(keys, width.span(block), code, |start, len| {
                    self.count_below(simd, start, len, code)
                });
            },
        );
        self.state.ledger.earn(straddling / (BLOCK / width.elements()), missed);
        reaching * width.elements() - ranked - scanned.total()
    }

    /// Counts the codes below `code`, among `len` from `start`. Out of line, which saves flash, and
    /// leaves the registers to the scan of keys.
    #[cfg_attr(feature = "simd", cold)]
    #[inline(never)]
    fn count_below(&self, simd: impl Simd, start: usize, len: usize, code: T::Unsigned) -> usize {
        kernel::count_below(simd, self.planes(), start..start + len, code)
    }
}
