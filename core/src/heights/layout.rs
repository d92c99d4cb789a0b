//! Where the parts of a `Heights` lie in its storage.

use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use super::sorted::SORTED_LEN;
use crate::kernel::{BLOCK, Planes};
use crate::storage::{view, view_mut, words_for};
use crate::{Array, Element, Storage};

/// The first word of each part. Each field of the frames has its own array, and so has each digit
/// of the codes, so that a scan loads only what it needs and unused digits are never touched.
pub struct Offsets {
    highs: usize,
    bases: usize,
    flags: usize,
    planes: usize,
    plane_words: usize,
    sorted: usize,
    pub end: usize,
}

impl Offsets {
    #[inline(always)]
    pub fn new<T>(capacity: usize) -> Self {
        let blocks = capacity.div_ceil(BLOCK);
        let field = words_for::<T>(blocks);
        let planes = 3 * field + words_for::<u8>(blocks);
        let plane_words = words_for::<u16>(capacity);
        let sorted = planes + plane_words * (size_of::<T>() / 2);
        let end = sorted + words_for::<u16>(capacity / BLOCK * SORTED_LEN);
        Self { highs: field, bases: 2 * field, flags: 3 * field, planes, plane_words, sorted, end }
    }
}

/// In a block's flags, beside its shift: the sorted keys are up to date.
const SORTED: u8 = 0x80;

impl<T: Element, S: Storage> Array<HeightsKind<T>, S> {
    #[inline(always)]
    fn offsets(&self) -> Offsets {
        Offsets::new::<T>(self.capacity())
    }

    /// The elements of `block`.
    #[inline(always)]
    pub(super) fn span(&self, block: usize) -> Range<usize> {
        block * BLOCK..self.len.min((block + 1) * BLOCK)
    }

    /// The low and the high bound of every block.
    #[inline(always)]
    pub(super) fn bounds(&self) -> (&[T], &[T]) {
        (view(self.storage.words(), 0), view(self.storage.words(), self.offsets().highs))
    }

    #[inline(always)]
    pub(super) fn bounds_mut(&mut self) -> (&mut [T], &mut [T]) {
        let highs = self.offsets().highs;
        let (lows, highs) =
            self.storage.words_mut().split_at_mut_checked(highs).unwrap_or_default();
        (view_mut(lows, 0), view_mut(highs, 0))
    }

    /// The frame of `block`, and whether its sorted keys are up to date.
    #[inline(always)]
    pub(super) fn frame(&self, block: usize) -> (Frame<T>, bool) {
        let (words, at) = (self.storage.words(), self.offsets());
        let field = |start| view(words, start).get(block).copied().unwrap_or(T::ZERO);
        let flags: u8 = view(words, at.flags).get(block).copied().unwrap_or(0);
        let (low, high, base) = (field(0), field(at.highs), field(at.bases).to_bits());
        (Frame { low, high, base, shift: flags & !SORTED }, flags & SORTED != 0)
    }

    #[inline(always)]
    pub(super) fn set_frame(&mut self, block: usize, frame: Frame<T>, sorted: bool) {
        let at = self.offsets();
        self.put(0, block, frame.low);
        self.put(at.highs, block, frame.high);
        self.put(at.bases, block, frame.base);
        self.put(at.flags, block, frame.shift | if sorted { SORTED } else { 0 });
    }

    #[inline(always)]
    fn put<X: bytemuck::Pod>(&mut self, start: usize, index: usize, value: X) {
        if let Some(slot) = view_mut(self.storage.words_mut(), start).get_mut(index) {
            *slot = value;
        }
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> Planes<&[u16]> {
        let at = self.offsets();
        Planes { digits: view(self.storage.words(), at.planes), stride: 4 * at.plane_words }
    }

    #[inline(always)]
    pub(super) fn sorted(&self, block: usize) -> Option<&[u16; SORTED_LEN]> {
        view(self.storage.words(), self.offsets().sorted).as_chunks().0.get(block)
    }

    /// The digits, and the sorted keys of `block` if it could be a full one.
    #[inline(always)]
    pub(super) fn planes_mut(
        &mut self,
        block: usize,
    ) -> (Planes<&mut [u16]>, Option<&mut [u16; SORTED_LEN]>) {
        let at = self.offsets();
        let (front, sorted) =
            self.storage.words_mut().split_at_mut_checked(at.sorted).unwrap_or_default();
        let planes = Planes { digits: view_mut(front, at.planes), stride: 4 * at.plane_words };
        (planes, view_mut(sorted, 0).as_chunks_mut().0.get_mut(block))
    }
}
