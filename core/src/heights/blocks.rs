//! Where the parts of a `Heights` lie in its storage.

use core::mem::{replace, take};
use core::ops::Range;

use num_traits::Bounded;

use super::frame::{Frame, Group};
use crate::Element;
use crate::array::Words;
use crate::element::Word;
use crate::invariant::InBounds;
use crate::simd::Lane;
use crate::sizes::{BLOCK_HALVINGS, BLOCK_LIMITS, Entry, GROUP, PIVOTS, RESIDUAL_PADDING};

/// How an array is cut into blocks.
#[derive(Clone, Copy, Debug)]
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
        let root_bits = (index_bits / 2).saturating_sub(BLOCK_HALVINGS as u32);
        // Past 3,000 blocks, their frames would take much memory beside the elements.
        let bits = if capacity > 1 << 22 { (capacity / 3000).ilog2() + 1 } else { root_bits };
        let width_bits = bits.clamp(fewest, most);
        let groups = capacity.div_ceil(GROUP << width_bits);
        Self { residual_runs: capacity.div_ceil(RESIDUAL_PADDING), groups, width_bits }
    }

    /// Takes the frames from the front of the storage, whatever the type of the residuals.
    #[inline(always)]
    pub fn groups<T: Element, W: Words>(self, words: &mut W) -> W::Slice<Group<T>> {
        words.cut(self.groups)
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

pub trait Residual: Word + Lane {
    /// Whether these can tell apart the elements of a block of this `spread`.
    #[inline(always)]
    fn spans<T: Element>(spread: T) -> bool {
        spread.cast::<T::Size>()
            <= T::Size::max_value() >> T::WIDTH.saturating_sub(Self::WIDTH) as usize
    }
}

impl<R: Word + Lane> Residual for R {}

/// The elements, as residuals of type `R`.
pub struct Blocks<T: Element, R: Residual, W: Words> {
    pub plan: Plan,
    pub len: usize,
    pub groups: W::Slice<Group<T>>,
    /// For each sorted block, its residuals from the least up.
    pub index: W::Slice<Entry<R>>,
    pub residuals: W::Slice<R>,
    /// For each sorted block of a group, the residuals that cut it into equal runs.
    #[allow(dead_code, reason = "there may be none")]
    pub pivots: W::Slice<[[R; GROUP]; PIVOTS]>,
}

impl<T: Element, R: Residual, W: Words> Blocks<T, R, W> {
    #[inline(always)]
    pub fn cut(plan: Plan, len: usize, mut words: W) -> Self {
        Self {
            plan,
            len,
            groups: plan.groups(&mut words),
            index: words.cut_runs::<_, RESIDUAL_PADDING>(plan.residual_runs),
            residuals: words.cut_runs::<_, RESIDUAL_PADDING>(plan.residual_runs),
            pivots: words.cut(plan.groups),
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
