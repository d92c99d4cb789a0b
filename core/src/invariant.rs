//! What cannot go wrong. If it does, the program stops rather than give a wrong answer: with a
//! panic in tests, in fuzzing and on a server, and in a loop in release firmware, which must link
//! no panic.

use core::slice::SliceIndex;

use crate::simd::LINKS_PANICS;

#[cold]
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn broken() -> ! {
    if cfg!(debug_assertions) || LINKS_PANICS {
        panic!("an invariant of rangekit is broken");
    }
    #[expect(clippy::empty_loop, reason = "there is nothing to wait for")]
    loop {}
}

pub trait Certain<X> {
    /// The value that must be there.
    fn certain(self) -> X;
}

impl<X> Certain<X> for Option<X> {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn certain(self) -> X {
        let Some(value) = self else { broken() };
        value
    }
}

/// Indexing, where the index must be in bounds.
pub trait InBounds<X> {
    fn at<I: SliceIndex<[X]>>(&self, index: I) -> &I::Output;
    fn at_mut<I: SliceIndex<[X]>>(&mut self, index: I) -> &mut I::Output;
}

impl<X> InBounds<X> for [X] {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn at<I: SliceIndex<[X]>>(&self, index: I) -> &I::Output {
        self.get(index).certain()
    }

    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn at_mut<I: SliceIndex<[X]>>(&mut self, index: I) -> &mut I::Output {
        self.get_mut(index).certain()
    }
}
