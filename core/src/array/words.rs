//! Cuts storage into typed slices.
#![expect(unsafe_code, reason = "views words as plain data of other sizes")]

use core::ops::Deref;
use core::slice;

use bytemuck::Pod;

use crate::invariant::Certain;
use crate::sizes::Aligned;

/// Each slice starts at a multiple of this many words.
pub const LINE: usize = align_of::<Aligned>() / 8;

/// Shared or mutable words, so that one layout serves reading and writing.
pub trait Words {
    type Slice<X: Pod>: Deref<Target = [X]>;

    /// Takes exactly `count` values from the front.
    fn cut<X: Pod>(&mut self, count: usize) -> Self::Slice<X>;
}

#[inline(always)]
fn words_for<X>(count: usize) -> usize {
    const { assert!(align_of::<X>() <= align_of::<u64>()) };
    (count * size_of::<X>()).div_ceil(8 * LINE) * LINE
}

impl<'a> Words for &'a [u64] {
    type Slice<X: Pod> = &'a [X];

    #[inline(always)]
    fn cut<X: Pod>(&mut self, count: usize) -> &'a [X] {
        let words = self.split_off(..words_for::<X>(count));
        // SAFETY: the words are aligned for `X` and hold `count` of them, as no plan has a count
        // large enough to wrap. Any bits are a valid `Pod`.
        let cast = |words: &[u64]| unsafe { slice::from_raw_parts(words.as_ptr().cast(), count) };
        words.map(cast).certain_or(|| &[])
    }
}

impl<'a> Words for &'a mut [u64] {
    type Slice<X: Pod> = &'a mut [X];

    #[inline(always)]
    fn cut<X: Pod>(&mut self, count: usize) -> &'a mut [X] {
        let words = self.split_off_mut(..words_for::<X>(count));
        // SAFETY: as for shared words; and a `Pod` has no padding, so they stay initialised.
        let cast = |words: &mut [u64]| unsafe {
            slice::from_raw_parts_mut(words.as_mut_ptr().cast(), count)
        };
        words.map(cast).certain_or(|| &mut [])
    }
}
