//! The integer types that `Progression` and `Heights` hold.

use core::fmt::Debug;

use bytemuck::Pod;
use num_traits::{AsPrimitive, ConstZero, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use crate::kernel::Lane;

/// What [`Progression`](crate::Progression) and [`Heights`](crate::Heights) hold: `i32` or `i64`.
pub trait Element: Signed + Lane {}

impl Element for i32 {}
impl Element for i64 {}

/// Arithmetic modulo the width of the type. Intermediate results may wrap freely: a result that
/// is known to fit still comes out exact.
pub trait Word:
    PrimInt
    + ConstZero
    + WrappingAdd
    + WrappingSub
    + WrappingMul
    + Pod
    + Default
    + Debug
    + AsPrimitive<u16>
{
    const WIDTH: u32 = 8 * size_of::<Self>() as u32;
    const ALL_ONES: Self;

    /// The low bits of `value`.
    fn wrap(value: u64) -> Self;

    #[inline]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(&other)
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(&other)
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(&other)
    }

    /// The 16-bit digit at `place`, counting from the most significant.
    #[inline]
    fn digit(self, place: usize) -> u16 {
        (self >> (Self::WIDTH as usize - 16 - 16 * place)).as_()
    }

    /// The word with `digit` at `place`, and zeros elsewhere.
    #[inline]
    fn from_digit(place: usize, digit: u16) -> Self {
        Self::wrap(digit.into()) << (Self::WIDTH as usize - 16 - 16 * place)
    }
}

/// A signed word, and its ties to the unsigned word of the same width.
pub trait Signed: Word + Into<i64> {
    type Unsigned: Word;

    fn to_bits(self) -> Self::Unsigned;
    fn from_bits(bits: Self::Unsigned) -> Self;
    fn magnitude(self) -> Self::Unsigned;
}

macro_rules! words {
    ($($signed:ty, $unsigned:ty;)*) => {$(
        words!($signed);
        words!($unsigned);

        impl Signed for $signed {
            type Unsigned = $unsigned;

            #[inline]
            fn to_bits(self) -> $unsigned {
                self.cast_unsigned()
            }

            #[inline]
            fn from_bits(bits: $unsigned) -> Self {
                bits.cast_signed()
            }

            #[inline]
            fn magnitude(self) -> $unsigned {
                self.unsigned_abs()
            }
        }
    )*};
    ($word:ty) => {
        impl Word for $word {
            const ALL_ONES: Self = !0;

            #[inline]
            fn wrap(value: u64) -> Self {
                value as Self
            }
        }
    };
}

words! {
    i32, u32;
    i64, u64;
}

/// The least and the greatest of `values`. With none, the first is above the second.
#[inline(always)]
pub fn extremes<X: PrimInt>(values: &[X]) -> (X, X) {
    let none = (X::max_value(), X::min_value());
    values.iter().fold(none, |(least, greatest), &value| (least.min(value), greatest.max(value)))
}
