//! Where a structure keeps its words: inside itself, or in the caller's buffer.

use bytemuck::Pod;

use crate::Kind;

/// The words to which storage is aligned: a cache line, where vectors load it.
pub const LINE: usize = if cfg!(feature = "simd") { 8 } else { 1 };

/// The memory of an [`Array`](crate::Array): [`Inline`] or [`Buffer`].
pub trait Storage<K: Kind>: Words<K> {}

pub trait Words<K: Kind> {
    /// How many elements the words are laid out for.
    fn capacity(&self) -> usize;
    fn plan(&self) -> K::Plan;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
}

/// Room for `N` elements inside the structure itself.
//
// Stable Rust cannot compute an array length from `N`, so each element brings a fixed share of
// the words, and `spare` pays for rounding up to whole nodes.
#[derive(Clone)]
#[cfg_attr(not(feature = "simd"), repr(C, align(8)))]
#[cfg_attr(feature = "simd", repr(C, align(64)))]
pub struct Inline<K: Kind, const N: usize> {
    shares: [K::Share; N],
    spare: K::Spare,
}

impl<K: Kind, const N: usize> Inline<K, N> {
    const WORDS: usize = {
        assert!(size_of::<K::Share>().is_multiple_of(8) && align_of::<K::Spare>() <= 8);
        (N * size_of::<K::Share>() + size_of::<K::Spare>()) / 8
    };

    pub(crate) const ZEROED: Self = Self { shares: bytemuck::zeroed(), spare: bytemuck::zeroed() };
}

impl<K: Kind, const N: usize> Storage<K> for Inline<K, N> {}

#[expect(unsafe_code, reason = "views two adjacent arrays as one")]
impl<K: Kind, const N: usize> Words<K> for Inline<K, N> {
    fn capacity(&self) -> usize {
        N
    }

    #[inline(always)]
    fn plan(&self) -> K::Plan {
        K::plan(N).0
    }

    fn words(&self) -> &[u64] {
        // SAFETY: `Self` is `repr(C)` and aligned for `u64`. The assertion in `WORDS` rules out
        // padding between its fields, and both are `Pod`, so that many words are initialised.
        unsafe { core::slice::from_raw_parts((&raw const *self).cast(), Self::WORDS) }
    }

    fn words_mut(&mut self) -> &mut [u64] {
        // SAFETY: as in `words`; and any bits written are valid for a `Pod`.
        unsafe { core::slice::from_raw_parts_mut((&raw mut *self).cast(), Self::WORDS) }
    }
}

/// Room in a buffer of the caller's, for a capacity chosen at run time.
/// See [`Array::with_buffer`](crate::Array::with_buffer).
#[derive(Clone)]
pub struct Buffer<K: Kind, B> {
    pub(crate) words: B,
    /// The words skipped to reach a cache line.
    pub(crate) skipped: usize,
    pub(crate) capacity: usize,
    pub(crate) plan: K::Plan,
}

impl<K: Kind, B: AsRef<[u64]> + AsMut<[u64]>> Storage<K> for Buffer<K, B> {}

impl<K: Kind, B: AsRef<[u64]> + AsMut<[u64]>> Words<K> for Buffer<K, B> {
    fn capacity(&self) -> usize {
        self.capacity
    }

    fn plan(&self) -> K::Plan {
        self.plan
    }

    fn words(&self) -> &[u64] {
        view(self.words.as_ref(), self.skipped)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        view_mut(self.words.as_mut(), self.skipped)
    }
}

/// The words from `start` on, as values of `X`.
///
/// Storage is long enough for its layout by construction. This and its callers still use `get`
/// where indexing would do, so that firmware links no panic.
pub fn view<X: Pod>(words: &[u64], start: usize) -> &[X] {
    bytemuck::must_cast_slice(words.get(start..).unwrap_or_default())
}

/// As [`view`], for writing.
pub fn view_mut<X: Pod>(words: &mut [u64], start: usize) -> &mut [X] {
    bytemuck::must_cast_slice_mut(words.get_mut(start..).unwrap_or_default())
}

/// The words that `count` values of `X` take, in whole lines.
pub fn words_for<X>(count: usize) -> usize {
    (count * size_of::<X>()).div_ceil(8 * LINE) * LINE
}
