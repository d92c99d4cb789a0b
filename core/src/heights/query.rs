//! The queries on a whole array, whatever the type of its residuals.

use core::ops::Range;

use super::Open;
use super::blocks::Blocks;
use super::packing::{Width, with_blocks};
use crate::Element;
use crate::bounds::Bounds;
use crate::simd::{Simd, dispatch};

impl<T: Element> Open<'_, T> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> T {
        with_blocks!(self, self.words, |blocks| blocks.get(index))
    }

    #[inline(always)]
    pub(super) fn count(&self, simd: impl Simd, range: Range<usize>, threshold: T) -> usize {
        let (count, effort) =
            with_blocks!(self, self.words, |blocks| blocks.count(simd, range, threshold));
        self.state.ledger.earn(effort);
        count
    }

    pub(super) fn bounds(&self, range: Range<usize>) -> Bounds<T> {
        with_blocks!(self, self.words, |blocks| blocks.bounds(range))
    }

    pub(super) fn sum(&self, range: Range<usize>) -> T::Sum {
        dispatch!(_ => with_blocks!(self, self.words, |blocks| blocks.sum(range)))
    }

    pub(super) fn first_at_least(&self, range: Range<usize>, threshold: T) -> Option<usize> {
        with_blocks!(self, self.words, |blocks| blocks.first_at_least(range, threshold))
    }
}
