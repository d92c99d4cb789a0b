//! Where the parts of a `Heights` lie in its storage: frames, digits, then sorted keys.
//!
//! Each digit of the codes has its own array. A scan then loads only what it needs, and digits
//! that no block uses are never touched.

use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use super::width::Width;
use crate::kernel::{BLOCK, Frames, GROUP, Planes, Sorted};
use crate::storage::{view, view_mut, words_for};
use crate::{Array, Element, Storage};

/// The first word of each part after the frames, and the distance between planes, in digits.
#[derive(Clone, Copy)]
pub struct Plan {
    planes: usize,
    stride: usize,
    sorted: usize,
}

impl Plan {
    /// The plan for `capacity` elements of `T`, and the words that it takes.
    #[inline(always)]
    pub fn new<T>(capacity: usize) -> (Self, usize) {
        let planes = words_for::<Frames<T>>(
            capacity.div_ceil(Width::for_capacity(capacity).elements() * GROUP),
        );
        let plane = words_for::<u16>(capacity);
        let sorted = planes + plane * (size_of::<T>() / 2);
        (Self { planes, stride: 4 * plane, sorted }, sorted + words_for::<Sorted>(capacity / BLOCK))
    }
}

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    /// The elements of `block`.
    pub(super) fn span(&self, block: usize) -> Range<usize> {
        self.filled(self.state.width.span(block))
    }

    /// As much of `span` as has elements.
    #[inline(always)]
    pub(super) fn filled(&self, span: Range<usize>) -> Range<usize> {
        span.start..span.end.min(self.len)
    }

    #[inline(always)]
    pub(super) fn frames(&self) -> &[Frames<T>] {
        view(self.storage.words(), 0).as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn frames_mut(&mut self) -> &mut [Frames<T>] {
        view_mut(self.storage.words_mut(), 0).as_chunks_mut().0.as_chunks_mut().0
    }

    #[inline(always)]
    pub(super) fn frame(&self, block: usize) -> Option<Frame<T>> {
        self.frames().get(block / GROUP).map(|frames| Frame::load(frames, block))
    }

    #[inline(always)]
    pub(super) fn set_frame(&mut self, block: usize, frame: Frame<T>) {
        if let Some(frames) = self.frames_mut().get_mut(block / GROUP) {
            frame.store(frames, block);
        }
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> Planes<&[u16]> {
        let Plan { planes, stride, .. } = self.storage.plan();
        Planes { digits: view(self.storage.words(), planes), stride }
    }

    #[inline(always)]
    pub(super) fn planes_mut(&mut self) -> Planes<&mut [u16]> {
        let Plan { planes, stride, .. } = self.storage.plan();
        Planes { digits: view_mut(self.storage.words_mut(), planes), stride }
    }

    #[inline(always)]
    pub(super) fn sorted(&self) -> &[Sorted] {
        view(self.storage.words(), self.storage.plan().sorted).as_chunks().0
    }

    /// The keys of a full block, and their sorted copy.
    #[inline(always)]
    pub(super) fn keys_and_sorted(&mut self, block: usize) -> Option<(&[u16; BLOCK], &mut Sorted)> {
        let plan = self.storage.plan();
        let (front, sorted) = self.storage.words_mut().split_at_mut_checked(plan.sorted)?;
        Some((
            view(front, plan.planes).as_chunks().0.get(block)?,
            view_mut(sorted, 0).as_chunks_mut().0.get_mut(block)?,
        ))
    }
}
