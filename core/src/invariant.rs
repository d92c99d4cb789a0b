//! What cannot go wrong. If it does, tests and fuzzing stop there; a release build carries on
//! harmlessly, so that firmware links no panic.

use core::ops::Range;
use core::slice::SliceIndex;

use bytemuck::Zeroable;

pub trait Certain<X> {
    /// The value that must be there.
    fn certain_or(self, fallback: impl FnOnce() -> X) -> X;
}

impl<X> Certain<X> for Option<X> {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn certain_or(self, fallback: impl FnOnce() -> X) -> X {
        debug_assert!(self.is_some(), "an invariant is broken");
        self.unwrap_or_else(|| {
            unlikely();
            fallback()
        })
    }
}

#[cold]
#[inline(always)]
fn unlikely() {}

/// Indexing, where the index must be in bounds.
pub trait InBounds<X> {
    fn at(&self, index: usize) -> X
    where
        X: Copy + Zeroable;
    fn edit(&mut self, index: usize, change: impl FnOnce(&mut X));
    fn part(&self, range: impl SliceIndex<[X], Output = [X]>) -> &[X];
    fn part_mut(&mut self, range: Range<usize>) -> &mut [X];
}

impl<X> InBounds<X> for [X] {
    #[inline(always)]
    fn at(&self, index: usize) -> X
    where
        X: Copy + Zeroable,
    {
        self.get(index).copied().certain_or(X::zeroed)
    }

    #[inline(always)]
    fn edit(&mut self, index: usize, change: impl FnOnce(&mut X)) {
        self.get_mut(index).map(change).certain_or(|| ());
    }

    #[inline(always)]
    fn part(&self, range: impl SliceIndex<[X], Output = [X]>) -> &[X] {
        self.get(range).certain_or(|| &[])
    }

    #[inline(always)]
    fn part_mut(&mut self, range: Range<usize>) -> &mut [X] {
        self.get_mut(range).certain_or(|| &mut [])
    }
}
