//! How the array is cut into blocks.

use core::ops::Range;

use crate::kernel::{BLOCK, NARROW_BLOCK};

/// Narrow blocks make the ends of a range cheap. Wide ones make its middle cheap, and can be
/// sorted. Without vectors the two are the same.
#[derive(Clone, Copy)]
pub enum Width {
    #[cfg(feature = "simd")]
    Narrow,
    Wide,
}

/// Runs `$body` compiled for the width at hand, and for the best instruction set.
macro_rules! dispatch_width {
    ($current:expr, |$simd:ident, $width:ident| $body:expr) => {
        if $current.is_wide() {
            $crate::kernel::dispatch!($simd => {
                let $width = Width::Wide;
                $body
            })
        } else {
            $crate::kernel::dispatch!($simd => {
                let $width = Width::NARROW;
                $body
            })
        }
    };
}
pub(super) use dispatch_width;

impl Width {
    #[cfg(feature = "simd")]
    pub const NARROW: Self = Self::Narrow;
    #[cfg(not(feature = "simd"))]
    pub const NARROW: Self = Self::Wide;

    /// The width that suits an array until its counts call for sorting.
    pub fn for_capacity(capacity: usize) -> Self {
        if capacity > 1 << 18 { Self::Wide } else { Self::NARROW }
    }

    #[inline(always)]
    pub fn elements(self) -> usize {
        1 << self.bits()
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.elements() == BLOCK
    }

    #[inline(always)]
    pub fn block_of(self, index: usize) -> usize {
        index >> self.bits()
    }

    /// The elements of `block` once it is full.
    #[inline(always)]
    pub fn span(self, block: usize) -> Range<usize> {
        block << self.bits()..(block + 1) << self.bits()
    }

    /// `range` as a part at either end, which may be empty, and the full blocks between them.
    #[inline(always)]
    pub fn split(self, range: Range<usize>) -> (Range<usize>, Range<usize>, Range<usize>) {
        let round_down = |index: usize| index & !(self.elements() - 1);
        let head_end = round_down(range.start + self.elements() - 1).min(range.end);
        let tail_start = round_down(range.end).max(head_end);
        let blocks = self.block_of(head_end)..self.block_of(tail_start);
        (range.start..head_end, blocks, tail_start..range.end)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        if matches!(self, Self::Wide) { BLOCK.ilog2() } else { NARROW_BLOCK.ilog2() }
    }
}
