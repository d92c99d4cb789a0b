//! The integer types that `Progression` and `Heights` hold.

use core::fmt::Debug;
use core::ops::RangeInclusive;

use bytemuck::Pod;
use num_traits::{AsPrimitive, ConstZero, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use crate::simd::Lane;

/// What [`Progression`](crate::Progression) and [`Heights`](crate::Heights) hold: `i32` or `i64`.
///
/// The trait is sealed, and so are the crate's own methods on it:
///
/// ```compile_fail,E0624
/// fn zero<T: rangekit_core::Element>() -> T {
///     T::wrap(0)
/// }
/// ```
pub trait Element: Signed + Into<i64> {
    /// The type of twice the width, in which no sum of elements overflows: `i64` or `i128`.
    type Sum: PrimInt + ConstZero + Pod + Debug + From<Self> + From<i64>;
}

/// Arithmetic modulo the width of the type. Intermediate results may wrap freely: a result that
/// is known to fit still comes out exact.
pub(crate) trait Word:
    PrimInt
    + ConstZero
    + WrappingAdd
    + WrappingSub
    + WrappingMul
    + Pod
    + Default
    + Debug
    + AsPrimitive<i64>
{
    const WIDTH: u32 = 8 * size_of::<Self>() as u32;

    /// The low bits of `value`.
    fn wrap(value: i64) -> Self;

    /// As the operator `as`.
    #[inline(always)]
    fn cast<Other: Word>(self) -> Other {
        Other::wrap(self.as_())
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(&other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(&other)
    }

    #[inline(always)]
    fn times(self, count: usize) -> Self {
        self.wrapping_mul(&Self::wrap(count as i64))
    }
}

/// A signed word, and its kin.
pub(crate) trait Signed: Word + Lane + TryFrom<i64> {
    /// The unsigned word of the same width.
    type Size: Word;
    /// A quarter as wide, to reckon storage in.
    type Quarter: Pod + Debug;

    /// Every value of the type.
    const RANGE: RangeInclusive<i64> =
        i64::MIN >> (64 - Self::WIDTH)..=i64::MAX >> (64 - Self::WIDTH);

    fn magnitude(self) -> Self::Size;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn wrap(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}

words!(i16, i32, i64, u32, u64);

macro_rules! element {
    ($element:ty, $size:ty, $quarter:ty, $sum:ty) => {
        impl Element for $element {
            type Sum = $sum;
        }

        impl Signed for $element {
            type Size = $size;
            type Quarter = $quarter;

            #[inline(always)]
            fn magnitude(self) -> $size {
                self.unsigned_abs()
            }
        }
    };
}

element!(i32, u32, u8, i64);
element!(i64, u64, u16, i128);
