//! The leaf loops, in a plain and a vector form, and the constants that suit each.
//!
//! Everything above this module is the same on every target. The plain form documents what each
//! kernel does. Kernels take a [`Simd`] token, which only [`dispatch`] hands out, and they are
//! inlined into its body so that they are compiled for each instruction set. Whatever lies between
//! the two is forced inline with `simd`, and left to the compiler without, which saves flash.

#[cfg(not(feature = "simd"))]
mod plain;
#[cfg(feature = "simd")]
mod vector;

#[cfg(not(feature = "simd"))]
pub(crate) use plain::*;
#[cfg(feature = "simd")]
pub(crate) use vector::*;

/// The lows, the highs, the origins and the flags of the frames of `GROUP` blocks.
pub type Frames<T> = [[T; GROUP]; 4];

/// The digits of every code: all the first digits, then all the second, `stride` apart.
#[derive(Clone, Copy)]
pub struct Planes<D> {
    pub digits: D,
    pub stride: usize,
}

impl<'a> Planes<&'a [u16]> {
    /// The digits at `place` of the elements from `index` on.
    #[inline]
    pub fn digits_from(self, place: usize, index: usize) -> &'a [u16] {
        self.digits.get(place * self.stride + index..).unwrap_or_default()
    }
}

impl Planes<&mut [u16]> {
    /// As [`digits_from`](Planes::digits_from), for writing.
    #[inline]
    pub fn digits_from_mut(&mut self, place: usize, index: usize) -> &mut [u16] {
        self.digits.get_mut(place * self.stride + index..).unwrap_or_default()
    }
}
