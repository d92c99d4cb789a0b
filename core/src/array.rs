//! What the three structures share: a length, a capacity, and access to single elements.

use core::fmt;
use core::ops::{Bound, Range, RangeBounds};

use bytemuck::Pod;

use crate::kernel::BATCH;
use crate::storage::LINE;
use crate::{Buffer, Error, Inline, Storage};

/// An array with range updates: the one type behind [`Progression`](crate::Progression),
/// [`Polygons`](crate::Polygons) and [`Heights`](crate::Heights).
///
/// `K` chooses the updates and queries, and `S` where the elements live. Indices count from 0.
/// No call panics, and a refused call changes nothing, except that a refused
/// [`load`](Self::load) leaves the array empty.
#[derive(Clone)]
#[repr(C)] // The small fields come first, within reach of short instructions.
pub struct Array<K, S> {
    pub(crate) len: usize,
    pub(crate) state: K,
    pub(crate) storage: S,
}

/// Which structure an [`Array`] is. Its `Element` is `T`, or for polygons a `u32` number of sides.
pub trait Kind: Layout {}

impl<K: Layout> Kind for K {}

/// How a kind keeps its elements. It may assume nothing about words that it has not written.
pub trait Layout: Clone {
    type Element: Copy + Default + fmt::Debug;
    /// Where things lie in the storage. For inline storage it is a constant.
    type Plan: Copy;
    /// The inline storage for one element.
    type Share: Pod;
    /// The inline storage beyond the shares.
    type Spare: Pod;

    /// The state of an empty array. It is all zero bytes.
    const EMPTY: Self;

    /// The plan for `capacity` elements, and how many words it takes.
    fn plan(capacity: usize) -> (Self::Plan, usize);

    /// Whether `element` may be stored.
    fn admit(_element: Self::Element) -> Result<(), Error> {
        Ok(())
    }

    /// Appends `elements`, which are admitted, fit the capacity, and are not empty. They pass no
    /// multiple of `BATCH`.
    fn append<S: Storage<Self>>(array: &mut Array<Self, S>, elements: &[Self::Element]);

    /// Reads the element at `index`, which is below the length.
    fn read<S: Storage<Self>>(array: &Array<Self, S>, index: usize) -> Self::Element;

    /// Overwrites the element at `index`, which is below the length.
    fn write<S: Storage<Self>>(array: &mut Array<Self, S>, index: usize, element: Self::Element);
}

impl<K: Kind, const N: usize> Array<K, Inline<K, N>> {
    /// An empty array with room for `N` elements.
    ///
    /// It is all zero bytes, so a static that holds one costs no flash.
    pub const fn new() -> Self {
        Self { storage: Inline::ZEROED, state: K::EMPTY, len: 0 }
    }
}

impl<K: Kind, const N: usize> Default for Array<K, Inline<K, N>> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Kind, B: AsRef<[u64]> + AsMut<[u64]>> Array<K, Buffer<K, B>> {
    /// How many words [`with_buffer`](Self::with_buffer) needs for `capacity` elements, or
    /// `usize::MAX` if no buffer could hold them.
    pub fn buffer_len(capacity: usize) -> usize {
        match capacity {
            0 => 0,
            _ if capacity > usize::MAX / 16 => usize::MAX,
            _ => K::plan(capacity).1 + LINE - 1,
        }
    }

    /// An empty array with room for `capacity` elements in `buffer`. O(1).
    ///
    /// The buffer's contents do not matter, and it is touched only as elements arrive.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] if the buffer is shorter than [`buffer_len`](Self::buffer_len).
    pub fn with_buffer(buffer: B, capacity: usize) -> Result<Self, Error> {
        if buffer.as_ref().len() < Self::buffer_len(capacity) {
            return Err(Error::BufferTooSmall);
        }
        Ok(Self {
            storage: Buffer {
                skipped: buffer.as_ref().as_ptr().addr().wrapping_neg() / 8 % LINE,
                words: buffer,
                capacity,
                plan: K::plan(capacity).0,
            },
            state: K::EMPTY,
            len: 0,
        })
    }
}

impl<K: Kind, S: Storage<K>> Array<K, S> {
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

    /// Removes every element. O(1).
    pub fn clear(&mut self) {
        self.state = K::EMPTY;
        self.len = 0;
    }

    /// Appends an element, which earlier updates do not affect. O(log N), or O(B) for `Heights`.
    ///
    /// # Errors
    ///
    /// [`Error::Full`], or [`Error::NoSides`] for a polygon of zero sides.
    pub fn push(&mut self, element: K::Element) -> Result<(), Error> {
        self.extend_from_slice(&[element])
    }

    /// Replaces the contents with `elements`. O(N).
    ///
    /// # Errors
    ///
    /// As [`push`](Self::push). The array is then empty.
    pub fn load(&mut self, elements: impl IntoIterator<Item = K::Element>) -> Result<(), Error> {
        self.clear();
        let mut elements = elements.into_iter();
        self.extend(|batch| fill(batch, &mut elements)).inspect_err(|_| self.len = 0)
    }

    /// The element at `index`. O(log N), or O(1) for `Heights`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn get(&self, index: usize) -> Result<K::Element, Error> {
        self.check_index(index)?;
        Ok(K::read(self, index))
    }

    /// Replaces the element at `index`; a polygon is put back upright. O(log N), or O(B) for
    /// `Heights`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::NoSides`] for a polygon of zero sides.
    pub fn set(&mut self, index: usize, element: K::Element) -> Result<(), Error> {
        self.check_index(index)?;
        K::admit(element)?;
        K::write(self, index, element);
        Ok(())
    }

    /// The elements in order, each at the cost of [`get`](Self::get).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = K::Element> + ExactSizeIterator + Clone {
        (0..self.len).map(|index| K::read(self, index))
    }

    /// Appends in batches, which vectorise. `fill` fills the front of a batch and says how far, and
    /// a short batch is the last. A refusal keeps the batches before it.
    pub(crate) fn extend(
        &mut self,
        mut fill: impl FnMut(&mut [K::Element]) -> usize,
    ) -> Result<(), Error> {
        let mut batch = [K::Element::default(); BATCH];
        loop {
            let room = &mut batch[self.len % BATCH..];
            let filled = fill(room).min(room.len());
            if filled > 0 {
                self.extend_from_slice(&room[..filled])?;
            }
            if filled < room.len() {
                return Ok(());
            }
        }
    }

    fn extend_from_slice(&mut self, elements: &[K::Element]) -> Result<(), Error> {
        if elements.len() > self.capacity() - self.len {
            return Err(Error::Full);
        }
        elements.iter().try_for_each(|&element| K::admit(element))?;
        K::append(self, elements);
        Ok(())
    }

    pub(crate) fn check_index(&self, index: usize) -> Result<(), Error> {
        if index < self.len { Ok(()) } else { Err(Error::OutOfBounds) }
    }

    /// `range` in half-open form, if it lies within the array.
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
}

/// Fills the front of `batch` from `elements`, and returns how far.
#[inline(always)]
pub fn fill<E>(batch: &mut [E], elements: impl Iterator<Item = E>) -> usize {
    batch.iter_mut().zip(elements).map(|(slot, element)| *slot = element).count()
}

impl<K: Kind, S: Storage<K>> fmt::Debug for Array<K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
