//! Counts the elements at or above a threshold.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::frame::Frame;
use super::{HeightsKind, split};
use crate::element::Word;
use crate::kernel::{self, BLOCK, Simd, dispatch};
use crate::{Array, Element, Storage};

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    #[cfg_attr(feature = "simd", inline)]
    pub(super) fn count(&self, range: Range<usize>, threshold: T) -> usize {
        dispatch!(simd => {
            let (head, blocks, tail) = split(range);
            let in_parts = self.count_part(simd, head, threshold)
                + self.count_part(simd, tail, threshold);
            in_parts + self.count_blocks(simd, blocks, threshold)
        })
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn count_part(&self, simd: impl Simd, part: Range<usize>, threshold: T) -> usize {
        let (start, len) = (part.start, part.end - part.start);
        let Some(frame) = self.frame(start / BLOCK).filter(|_| len > 0) else { return 0 };
        let reaching = select_unpredictable(threshold <= frame.high, len, 0);
        if (frame.low < threshold) & (threshold <= frame.high) {
            reaching - self.scan(simd, start, len, frame.encode(threshold))
        } else {
            reaching
        }
    }

    #[inline(always)]
    fn count_blocks(&self, simd: impl Simd, blocks: Range<usize>, threshold: T) -> usize {
        let (frames, all_sorted) = (self.frames(), self.sorted());
        let (mut straddling, mut below, mut missed) = (0, 0, 0);
        let reaching = kernel::classify(
            simd,
            frames,
            blocks,
            threshold,
            #[inline(always)]
            |block, frames| {
                straddling += 1;
                let frame = Frame::<T>::load(frames, block);
                let code = frame.encode(threshold);
                if !frame.is_sorted {
                    missed = block + 1;
                } else if let Some(sorted) = all_sorted.get(block) {
                    let rank = kernel::rank(simd, sorted, code.digit(0));
                    // Otherwise the key is tied, and the other digits must settle it.
                    if T::Unsigned::from_digit(0, sorted[rank % BLOCK]) >= code {
                        below += rank;
                        return;
                    }
                }
                below += self.scan(simd, block * BLOCK, BLOCK, code);
            },
        );
        self.state.ledger.earn(straddling, missed);
        reaching * BLOCK - below
    }

    /// Counts the codes below `code`, among `len` from `start`.
    #[cfg_attr(feature = "simd", inline(always))]
    #[cfg_attr(not(feature = "simd"), inline(never))]
    fn scan(&self, simd: impl Simd, start: usize, len: usize, code: T::Unsigned) -> usize {
        kernel::count_below(simd, self.planes(), start..start + len, code)
    }
}
