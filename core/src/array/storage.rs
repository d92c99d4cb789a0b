//! Where an array keeps its words: inside itself, or in the caller's buffer.

use super::{Array, Kind};
use crate::Error;
use crate::invariant::InBounds;
use crate::sizes::Aligned;

/// The words to which storage is aligned.
const LINE: usize = align_of::<Aligned>() / 8;

/// The memory of an [`Array`]: [`Inline`], [`View`] or [`Buffer`]. The trait is sealed.
pub trait Storage<K: Kind>: Memory<K> {}

pub(crate) trait Memory<K: Kind> {
    fn capacity(&self) -> usize;
    fn plan(&self) -> K::Plan;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
}

/// Room for `N` elements inside the array itself.
pub type Inline<K, const N: usize> = Slots<K, [Slot<K>; N]>;

/// [`Inline`] storage of any capacity.
pub type View<K> = Slots<K, [Slot<K>]>;

/// The type behind [`Inline`] and [`View`].
//
// Stable Rust cannot compute an array length from `N`, so each element brings a fixed share.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Slots<K: Kind, A: ?Sized> {
    aligned: [Aligned; 0],
    spare: K::Spare,
    slots: A,
}

/// The room for one element in [`Slots`].
#[derive(Clone, Debug)]
#[repr(transparent)]
pub struct Slot<K: Kind>(K::Share);

/// The words of storage for `capacity` elements.
const fn words_for<K: Kind>(capacity: usize) -> usize {
    const { assert!(size_of::<K::Spare>().is_multiple_of(8) && align_of::<K::Share>() <= 8) };
    (size_of::<K::Spare>() + capacity * size_of::<K::Share>()) / 8
}

/// An array or a slice of slots.
pub(crate) trait SlotList<K: Kind>: AsRef<[Slot<K>]> {}
impl<K: Kind> SlotList<K> for [Slot<K>] {}
impl<K: Kind, const N: usize> SlotList<K> for [Slot<K>; N] {}

impl<K: Kind, A: SlotList<K> + ?Sized> Storage<K> for Slots<K, A> {}

#[expect(unsafe_code, reason = "views two adjacent fields as one")]
impl<K: Kind, A: SlotList<K> + ?Sized> Memory<K> for Slots<K, A> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.slots.as_ref().len()
    }

    #[inline(always)]
    fn plan(&self) -> K::Plan {
        K::plan(self.capacity())
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        let len = words_for::<K>(self.capacity());
        // SAFETY: `Self` is `repr(C)` and aligned for `u64`. The assertion in `words_for` rules
        // out padding between its fields, and both are `Pod`, so that many words are initialised.
        unsafe { core::slice::from_raw_parts((&raw const *self).cast(), len) }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        let len = words_for::<K>(self.capacity());
        // SAFETY: as in `words`; and any bits written are valid for a `Pod`.
        unsafe { core::slice::from_raw_parts_mut((&raw mut *self).cast(), len) }
    }
}

impl<K: Kind, const N: usize> Array<K, Inline<K, N>> {
    /// An empty array with room for `N` elements.
    ///
    /// It is all zero bytes, so a static that holds one costs no flash.
    pub const fn new() -> Self {
        let slots = [const { Slot(bytemuck::zeroed()) }; N];
        let storage = Slots { aligned: [], spare: bytemuck::zeroed(), slots };
        Self { len: 0, state: K::EMPTY, storage }
    }

    /// The same array with `N` erased from its type, so that one function serves every capacity.
    pub const fn as_view(&self) -> &Array<K, View<K>> {
        self
    }

    /// As [`as_view`](Self::as_view), for writing.
    pub const fn as_mut_view(&mut self) -> &mut Array<K, View<K>> {
        self
    }
}

/// Room in a buffer of the caller's, for a capacity chosen at run time.
/// See [`Array::with_buffer`].
#[derive(Clone, Debug)]
pub struct Buffer<K: Kind, B> {
    words: B,
    /// The words skipped to reach a cache line.
    skipped: usize,
    capacity: usize,
    plan: K::Plan,
}

impl<K: Kind, B: AsRef<[u64]> + AsMut<[u64]>> Storage<K> for Buffer<K, B> {}

impl<K: Kind, B: AsRef<[u64]> + AsMut<[u64]>> Memory<K> for Buffer<K, B> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    fn plan(&self) -> K::Plan {
        self.plan
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.words.as_ref().at(self.skipped..)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self.words.as_mut().at_mut(self.skipped..)
    }
}

impl<K: Kind, B: AsRef<[u64]> + AsMut<[u64]>> Array<K, Buffer<K, B>> {
    /// How many words [`with_buffer`](Self::with_buffer) needs for `capacity` elements, or
    /// `usize::MAX` if no buffer could hold them.
    pub const fn buffer_len(capacity: usize) -> usize {
        match capacity {
            0 => 0,
            _ if capacity > isize::MAX as usize / size_of::<K::Share>() => usize::MAX,
            _ => words_for::<K>(capacity) + LINE - 1,
        }
    }

    /// An empty array with room for `capacity` elements in `buffer`. O(1).
    ///
    /// The buffer's contents do not matter, and it is touched only as elements arrive.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] if the buffer is shorter than [`buffer_len`](Self::buffer_len).
    #[allow(clippy::modulo_one, reason = "a line may be one word")]
    pub fn with_buffer(buffer: B, capacity: usize) -> Result<Self, Error> {
        let words = buffer.as_ref();
        if words.len() < Self::buffer_len(capacity) {
            return Err(Error::BufferTooSmall);
        }
        let skipped = words.len().min(words.as_ptr().addr().wrapping_neg() / 8 % LINE);
        let storage = Buffer { words: buffer, skipped, capacity, plan: K::plan(capacity) };
        Ok(Self { len: 0, state: K::EMPTY, storage })
    }
}
