//! Where the parts of a `Heights` lie in its storage.
//!
//! Each field of the frames has its own array, and so has each digit of the codes. A scan then
//! loads only what it needs, and digits that no block uses are never touched.

use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use crate::kernel::{BLOCK, Planes, Sorted};
use crate::storage::{view, view_mut, words_for};
use crate::{Array, Element, Storage};

/// The first word of each part. The lows, the highs and the origins come first.
pub struct Offsets {
    field_words: usize,
    planes: usize,
    plane_words: usize,
    sorted: usize,
    pub end: usize,
}

impl Offsets {
    #[inline(always)]
    pub fn new<T>(capacity: usize) -> Self {
        let blocks = capacity.div_ceil(BLOCK);
        let (field_words, plane_words) = (words_for::<T>(blocks), words_for::<u16>(capacity));
        let planes = 3 * field_words + words_for::<u8>(blocks);
        let sorted = planes + plane_words * (size_of::<T>() / 2);
        let end = sorted + words_for::<Sorted>(capacity / BLOCK);
        Self { field_words, planes, plane_words, sorted, end }
    }
}

impl<T: Element, S: Storage> Array<HeightsKind<T>, S> {
    #[inline(always)]
    fn offsets(&self) -> Offsets {
        Offsets::new::<T>(self.capacity())
    }

    /// The elements of `block`.
    pub(super) fn span(&self, block: usize) -> Range<usize> {
        block * BLOCK..self.len.min((block + 1) * BLOCK)
    }

    /// The lows, the highs and the origins of the frames, and their flags.
    #[inline(always)]
    pub(super) fn fields(&self) -> ([&[T]; 3], &[u8]) {
        let (width, mut words) = (self.offsets().field_words, self.storage.words());
        let mut field = || view(words.split_off(..width).unwrap_or_default(), 0);
        ([field(), field(), field()], view(words, 0))
    }

    #[inline(always)]
    pub(super) fn fields_mut(&mut self) -> ([&mut [T]; 3], &mut [u8]) {
        let (width, mut words) = (self.offsets().field_words, self.storage.words_mut());
        let mut field = || view_mut(words.split_off_mut(..width).unwrap_or_default(), 0);
        ([field(), field(), field()], view_mut(words, 0))
    }

    #[inline(always)]
    pub(super) fn frame(&self, block: usize) -> Option<Frame<T>> {
        let ([lows, highs, origins], flags) = self.fields();
        let (low, high, origin, flags) =
            (*lows.get(block)?, *highs.get(block)?, *origins.get(block)?, *flags.get(block)?);
        Some(Frame { low, high, origin, spare: flags / 2, is_sorted: flags % 2 == 1 })
    }

    #[inline(always)]
    pub(super) fn set_frame(&mut self, block: usize, frame: Frame<T>) {
        let ([lows, highs, origins], flags) = self.fields_mut();
        if let (Some(low), Some(high), Some(origin), Some(flags)) = (
            lows.get_mut(block),
            highs.get_mut(block),
            origins.get_mut(block),
            flags.get_mut(block),
        ) {
            (*low, *high, *origin) = (frame.low, frame.high, frame.origin);
            *flags = 2 * frame.spare + u8::from(frame.is_sorted);
        }
    }

    pub(super) fn mark_sorted(&mut self, block: usize) {
        if let Some(flags) = self.fields_mut().1.get_mut(block) {
            *flags |= 1;
        }
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> Planes<&[u16]> {
        let at = self.offsets();
        Planes { digits: view(self.storage.words(), at.planes), stride: 4 * at.plane_words }
    }

    #[inline(always)]
    pub(super) fn sorted(&self, block: usize) -> Option<&Sorted> {
        view(self.storage.words(), self.offsets().sorted).as_chunks().0.get(block)
    }

    /// The digits, and the sorted keys of `block` if it could be a full one.
    #[inline(always)]
    pub(super) fn planes_mut(&mut self, block: usize) -> (Planes<&mut [u16]>, Option<&mut Sorted>) {
        let at = self.offsets();
        let (front, sorted) =
            self.storage.words_mut().split_at_mut_checked(at.sorted).unwrap_or_default();
        let planes = Planes { digits: view_mut(front, at.planes), stride: 4 * at.plane_words };
        (planes, view_mut(sorted, 0).as_chunks_mut().0.get_mut(block))
    }
}
