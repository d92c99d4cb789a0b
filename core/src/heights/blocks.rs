//! Where the parts of a `Heights` lie in its storage.

use core::mem::{replace, take};
use core::ops::Range;

use super::frame::{Frame, Group};
use super::kernel::Entry;
use super::packing::Residual;
use crate::Element;
use crate::array::Words;
use crate::invariant::InBounds;
use crate::sizes::{BLOCK_HALVINGS, BLOCK_LIMITS, GROUP, PIVOTS, RESIDUAL_PADDING};

/// How an array is cut into blocks.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The capacity, in the runs to which it is padded.
    residual_runs: usize,
    groups: usize,
    width_bits: u32,
}

impl Plan {
    #[inline(always)]
    pub fn new(capacity: usize) -> Self {
        let index_bits = usize::BITS - capacity.saturating_sub(1).leading_zeros();
        let [fewest, most] = const { [BLOCK_LIMITS[0].ilog2(), BLOCK_LIMITS[1].ilog2()] };
        let root_bits = (index_bits / 2).saturating_sub(BLOCK_HALVINGS as u32).clamp(fewest, most);
        // Past 2^11 blocks, their frames would take much memory beside the elements.
        let width_bits = if index_bits > 22 { (index_bits - 11).min(most) } else { root_bits };
        let groups = capacity.div_ceil(GROUP << width_bits);
        Self { residual_runs: capacity.div_ceil(RESIDUAL_PADDING), groups, width_bits }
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

    /// `range` as the full blocks within it, and the *parts* at its ends, each within one block.
    #[inline(always)]
    pub fn split(self, range: Range<usize>) -> (Range<usize>, impl Iterator<Item = Range<usize>>) {
        // A short range always starts with a part, which makes that easy to predict.
        let is_short = range.end - range.start < self.width();
        let blocks = self.blocks_for(range.start + usize::from(is_short))..self.block_of(range.end);
        let head_end = self.start_of(blocks.start).min(range.end);
        let mut tail = self.start_of(blocks.end).max(head_end)..range.end;
        let mut next = if range.start < head_end { range.start..head_end } else { take(&mut tail) };
        let parts = core::iter::from_fn(
            #[inline(always)]
            move || Some(replace(&mut next, take(&mut tail))).filter(|part| part.start < part.end),
        );
        (blocks.start.min(blocks.end)..blocks.end, parts)
    }
}

/// The elements, as residuals of type `R`.
pub struct Blocks<T: Element, R: Residual, W: Words> {
    pub plan: Plan,
    pub len: usize,
    pub groups: W::Slice<Group<T>>,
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
            groups: words.cut(plan.groups),
            index: words.cut_runs::<_, RESIDUAL_PADDING>(plan.residual_runs),
            residuals: words.cut_runs::<_, RESIDUAL_PADDING>(plan.residual_runs),
            pivots: words.cut_runs::<_, GROUP>(plan.groups),
        }
    }

    /// The elements of `block`.
    #[inline(always)]
    pub fn span(&self, block: usize) -> Range<usize> {
        let full = self.full_span(block);
        full.start..full.end.min(self.len)
    }

    /// The elements of `block` if it is full.
    #[inline(always)]
    pub fn full_span(&self, block: usize) -> Range<usize> {
        self.plan.start_of(block)..self.plan.start_of(block) + self.plan.width()
    }

    #[inline(always)]
    pub fn frame(&self, block: usize) -> Frame<T> {
        self.groups.at(block / GROUP).frame(block)
    }
}
