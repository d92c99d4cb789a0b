//! Cuts storage into typed slices.
#![expect(unsafe_code, reason = "views words as plain data of other sizes")]

use core::ops::Deref;
use core::slice;

use bytemuck::Pod;

use crate::invariant::Certain;

/// Shared or mutable words, so that one layout serves reading and writing.
pub trait Words {
    type Slice<X: Pod>: Deref<Target = [X]>;

    /// Takes exactly `count` values from the front.
    #[inline(always)]
    fn cut<X: Pod>(&mut self, count: usize) -> Self::Slice<X> {
        self.cut_runs::<X, 1>(count)
    }

    /// Takes exactly `count` runs of `RUN` values.
    fn cut_runs<X: Pod, const RUN: usize>(&mut self, count: usize) -> Self::Slice<X>;
}

#[inline(always)]
fn words_for<X>(count: usize) -> usize {
    const { assert!(align_of::<X>() <= align_of::<u64>()) };
    let size = size_of::<X>();
    if size.is_multiple_of(8) { count * (size / 8) } else { (count * size).div_ceil(8) }
}

impl<'a> Words for &'a [u64] {
    type Slice<X: Pod> = &'a [X];

    #[inline(always)]
    fn cut_runs<X: Pod, const RUN: usize>(&mut self, count: usize) -> &'a [X] {
        let words = self.split_off(..words_for::<[X; RUN]>(count)).certain();
        // SAFETY: the words are aligned for `X` and hold that many, as no plan has a count
        // large enough to wrap. Any bits are a valid `Pod`.
        unsafe { slice::from_raw_parts(words.as_ptr().cast(), count * RUN) }
    }
}

impl<'a> Words for &'a mut [u64] {
    type Slice<X: Pod> = &'a mut [X];

    #[inline(always)]
    fn cut_runs<X: Pod, const RUN: usize>(&mut self, count: usize) -> &'a mut [X] {
        let words = self.split_off_mut(..words_for::<[X; RUN]>(count)).certain();
        // SAFETY: as for shared words; and a `Pod` has no padding, so they stay initialised.
        unsafe { slice::from_raw_parts_mut(words.as_mut_ptr().cast(), count * RUN) }
    }
}
