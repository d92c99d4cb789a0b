//! Where the parts of a `Heights` lie in its storage.

use core::ops::Range;

use super::frame::{Details, Frame};
use super::kernel::Entry;
use super::packing::Residual;
use crate::Element;
use crate::array::Words;
use crate::invariant::InBounds;
use crate::sizes::{BLOCK_HALVINGS, BLOCK_LIMITS, FRAME_PADDING, PIVOTS, RESIDUAL_PADDING};

/// How an array is cut into blocks.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The capacity and its blocks, in the runs to which they are padded.
    residual_runs: usize,
    frame_runs: usize,
    width_bits: u32,
}

impl Plan {
    #[inline(always)]
    pub fn new(capacity: usize) -> Self {
        let index_bits = usize::BITS - capacity.saturating_sub(1).leading_zeros();
        let [fewest, most] = const { [BLOCK_LIMITS[0].ilog2(), BLOCK_LIMITS[1].ilog2()] };
        let width_bits = (index_bits / 2).saturating_sub(BLOCK_HALVINGS as u32).clamp(fewest, most);
        let frame_runs = capacity.div_ceil(FRAME_PADDING << width_bits);
        Self { residual_runs: capacity.div_ceil(RESIDUAL_PADDING), frame_runs, width_bits }
    }

    /// The elements of a full block.
    #[inline(always)]
    pub fn width(self) -> usize {
        1 << self.width_bits
    }

    #[inline(always)]
    pub fn block_of(self, index: usize) -> usize {
        index >> self.width_bits
    }

    #[inline(always)]
    pub fn start_of(self, block: usize) -> usize {
        block << self.width_bits
    }

    /// The blocks that hold `len` elements.
    #[inline(always)]
    pub fn blocks_for(self, len: usize) -> usize {
        self.block_of(len + self.width() - 1)
    }

    /// `range` as a *part* at either end, and the full blocks between them. A part lies within one
    /// block, and may be empty.
    #[inline(always)]
    pub fn split(self, range: Range<usize>) -> (Range<usize>, Range<usize>, Range<usize>) {
        // A short range always starts with a head, which makes that easy to predict.
        let is_short = range.end - range.start < self.width();
        let head_end =
            self.start_of(self.blocks_for(range.start + usize::from(is_short))).min(range.end);
        let tail_start = self.start_of(self.block_of(range.end)).max(head_end);
        let blocks = self.block_of(head_end)..self.block_of(tail_start);
        (range.start..head_end, blocks, tail_start..range.end)
    }
}

/// The elements, as residuals of type `R`.
pub struct Blocks<T: Element, R: Residual, W: Words> {
    pub plan: Plan,
    pub len: usize,
    pub lows: W::Slice<T>,
    pub spreads: W::Slice<T>,
    pub details: W::Slice<Details<T>>,
    /// For each sorted block, what the kernels need to search it.
    pub index: W::Slice<Entry<R>>,
    pub residuals: W::Slice<R>,
    /// For each sorted block, the last residual of each of so many equal runs.
    pub pivots: W::Slice<[R; PIVOTS]>,
}

impl<T: Element, R: Residual, W: Words> Blocks<T, R, W> {
    #[inline(always)]
    pub fn cut(plan: Plan, len: usize, mut words: W) -> Self {
        Self {
            plan,
            len,
            lows: words.cut_runs::<_, FRAME_PADDING>(plan.frame_runs),
            spreads: words.cut_runs::<_, FRAME_PADDING>(plan.frame_runs),
            details: words.cut_runs::<_, FRAME_PADDING>(plan.frame_runs),
            index: words.cut_runs::<_, RESIDUAL_PADDING>(plan.residual_runs),
            residuals: words.cut_runs::<_, RESIDUAL_PADDING>(plan.residual_runs),
            pivots: words.cut_runs::<_, FRAME_PADDING>(plan.frame_runs),
        }
    }

    /// The elements of `block`.
    #[inline(always)]
    pub fn span(&self, block: usize) -> Range<usize> {
        self.plan.start_of(block)..self.plan.start_of(block + 1).min(self.len)
    }

    /// The elements of `block` if it is full.
    #[inline(always)]
    pub fn full_span(&self, block: usize) -> Range<usize> {
        self.plan.start_of(block)..self.plan.start_of(block) + self.plan.width()
    }

    #[inline(always)]
    pub fn frame(&self, block: usize) -> Frame<T> {
        Frame::new(*self.lows.at(block), *self.spreads.at(block), *self.details.at(block))
    }
}

impl<T: Element, R: Residual> Blocks<T, R, &mut [u64]> {
    #[inline(always)]
    pub fn set_frame(&mut self, block: usize, frame: Frame<T>) {
        let low = self.lows.at_mut(block);
        *low = frame.low;
        let spread = self.spreads.at_mut(block);
        *spread = frame.spread;
        let details = self.details.at_mut(block);
        *details = frame.details();
    }
}
