//! What the three structures share: a length, a capacity, and access to single elements.

mod iter;
mod kind;
#[cfg(feature = "serde")]
mod serde;
mod storage;
mod traits;
mod words;

use core::ops::{Bound, Range, RangeBounds};

use crate::Error;
use crate::invariant::InBounds;
use crate::sizes::BATCH;
pub use iter::Iter;
pub use kind::Kind;
pub(crate) use kind::{Layout, Open, OpenMut, Opened};
pub use storage::{Buffer, Inline, Slot, Slots, Storage, View};
pub(crate) use words::Words;

/// An array with range updates: the one type behind [`Progression`](crate::Progression),
/// [`Polygons`](crate::Polygons) and [`Heights`](crate::Heights).
///
/// `K` chooses the updates and queries, and `S` where the elements live. Indices count from 0.
/// No call panics, and a refused call changes nothing, except that a refused
/// [`load`](Self::load) leaves the array empty. [Costs](crate#costs) has what each call takes.
#[derive(Clone)]
#[repr(C)] // The small fields come first, within reach of short instructions.
pub struct Array<K, S: ?Sized> {
    len: usize,
    pub(crate) state: K,
    storage: S,
}

impl<K: Kind, S: Storage<K> + ?Sized> Array<K, S> {
    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The most elements that the array can hold.
    pub fn capacity(&self) -> usize {
        self.storage.capacity()
    }

    /// The element at `index`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    #[inline(always)]
    pub fn get(&self, index: usize) -> Result<K::Element, Error> {
        self.check_index(index)?;
        Ok(K::element(self.open(), index, &mut Default::default()))
    }

    /// The elements in order.
    pub fn iter(&self) -> Iter<'_, K> {
        Iter { array: self.open(), indices: 0..self.len, cursor: Default::default() }
    }

    /// Replaces the element at `index`. A polygon is put back upright.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::NoSides`] for a polygon of zero sides.
    pub fn set(&mut self, index: usize, element: K::Element) -> Result<(), Error> {
        self.check_index(index)?;
        K::admit(element).map(|()| self.write(index, &[element]))
    }

    /// Appends an element, which earlier updates do not affect.
    ///
    /// # Errors
    ///
    /// [`Error::Full`], or [`Error::NoSides`] for a polygon of zero sides.
    pub fn push(&mut self, element: K::Element) -> Result<(), Error> {
        self.extend_from_slice(&[element])
    }

    /// Appends all of `elements`, or none.
    ///
    /// # Errors
    ///
    /// As [`push`](Self::push).
    pub fn extend_from_slice(&mut self, mut elements: &[K::Element]) -> Result<(), Error> {
        if elements.len() > self.capacity() - self.len {
            return Err(Error::Full);
        }
        elements.iter().try_for_each(|&element| K::admit(element))?;
        while !elements.is_empty() {
            let count = elements.len().min(self.room_in_batch());
            self.write(self.len, elements.at(..count));
            self.len += count;
            elements = elements.at(count..);
        }
        Ok(())
    }

    /// Replaces the contents with `elements`.
    ///
    /// # Errors
    ///
    /// As [`push`](Self::push). The array is then empty.
    pub fn load(&mut self, elements: impl IntoIterator<Item = K::Element>) -> Result<(), Error> {
        self.clear();
        self.push_all(elements.into_iter()).inspect_err(|_| self.clear())
    }

    /// Makes the length `len`, by dropping elements or by appending copies of `element`.
    ///
    /// # Errors
    ///
    /// As [`push`](Self::push), if the array must grow.
    pub fn resize(&mut self, len: usize, element: K::Element) -> Result<(), Error> {
        if len > self.capacity() {
            return Err(Error::Full);
        }
        self.truncate(len);
        self.push_all(core::iter::repeat_n(element, len - self.len))
    }

    /// Removes the last element, and returns it.
    pub fn pop(&mut self) -> Option<K::Element> {
        let last = self.iter().next_back()?;
        self.truncate(self.len - 1);
        Some(last)
    }

    /// Keeps only the first `len` elements, if there are more.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.len = len;
            K::truncated(self.open_mut());
        }
    }

    /// Removes every element.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Appends in batches, which vectorise. A refusal keeps the batches before it.
    pub(crate) fn push_all(
        &mut self,
        mut elements: impl Iterator<Item = K::Element>,
    ) -> Result<(), Error> {
        let mut batch = [K::Element::default(); BATCH];
        loop {
            let room = batch.at_mut(0..self.room_in_batch());
            let mut count = 0;
            for slot in &mut *room {
                let Some(element) = elements.next() else { break };
                *slot = element;
                count += 1;
            }
            self.extend_from_slice(room.at(..count))?;
            if count < room.len() {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn write(&mut self, start: usize, elements: &[K::Element]) {
        K::write(self.open_mut(), start, elements);
    }

    #[allow(clippy::modulo_one, reason = "a batch may be one element")]
    fn room_in_batch(&self) -> usize {
        BATCH - self.len % BATCH
    }

    #[inline(always)]
    pub(crate) fn open(&self) -> Open<'_, K, K::Plan> {
        let Self { len, ref state, ref storage } = *self;
        Open { len, state, plan: storage.plan(), words: storage.words() }
    }

    #[inline(always)]
    pub(crate) fn open_mut(&mut self) -> OpenMut<'_, K, K::Plan> {
        let Self { len, ref mut state, ref mut storage } = *self;
        OpenMut { len, state, plan: storage.plan(), words: storage.words_mut() }
    }

    #[inline(always)]
    pub(crate) fn check_index(&self, index: usize) -> Result<(), Error> {
        if index < self.len { Ok(()) } else { Err(Error::OutOfBounds) }
    }

    /// `range` in half-open form, if it lies within the array.
    #[inline(always)]
    pub(crate) fn resolve(&self, range: impl RangeBounds<usize>) -> Result<Range<usize>, Error> {
        // A bound that saturates is past any length, so it is still refused.
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        if start <= end && end <= self.len { Ok(start..end) } else { Err(Error::OutOfBounds) }
    }

    /// The whole state of each element, in order.
    pub(crate) fn states(
        &self,
    ) -> impl DoubleEndedIterator<Item = K::State> + ExactSizeIterator + Clone {
        let mut cursor = K::Cursor::default();
        (0..self.len).map(move |index| K::read(self.open(), index, &mut cursor))
    }
}
