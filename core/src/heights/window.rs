//! How one block turns its values into digits.

use num_traits::PrimInt;

use crate::Element;
use crate::element::Word;

/// A run of consecutive values. Its size is a power of two, 2^16 or more, and it may wrap around
/// the ends of `T`.
///
/// A value's *code* is its distance from the start of the window, moved up to the top of the word.
/// Only the 16-bit digits of the code that can be nonzero are stored. The first is the *key*.
#[derive(Clone, Copy)]
pub struct Window<T> {
    pub origin: T,
    /// The bits of a word that a distance within the window does not need.
    pub spare: u8,
}

impl<T: Element> Window<T> {
    const MOST_SPARE: u32 = T::WIDTH - 16;

    /// The smallest window that holds `low..=high`, with equal room on either side.
    pub fn around(low: T, high: T) -> Self {
        let spread = high.minus(low).to_bits();
        let spare = spread.leading_zeros().min(Self::MOST_SPARE) as u8;
        let room = (T::Unsigned::ALL_ONES >> spare.into()).minus(spread) >> 1;
        Self { origin: low.minus(T::from_bits(room)), spare }
    }

    pub fn holds(self, low: T, high: T) -> bool {
        let top = self.distance(high);
        self.distance(low) <= top && top <= T::Unsigned::ALL_ONES >> self.spare.into()
    }

    /// Whether a window a quarter the size would hold `spread`, and tell more values apart by key.
    pub fn is_loose_for(self, spread: T::Unsigned) -> bool {
        u32::from(self.spare) < Self::MOST_SPARE && (spread << self.spare.into()).digit(0) < 1 << 14
    }

    /// How many digits a code has.
    pub fn digits(self) -> usize {
        size_of::<T>() / 2 - usize::from(self.spare) / 16
    }

    pub fn encode(self, value: T) -> T::Unsigned {
        self.distance(value) << self.spare.into()
    }

    pub fn decode(self, code: T::Unsigned) -> T {
        T::from_bits(code >> self.spare.into()).plus(self.origin)
    }

    /// What adding `amount` to a value adds to its code.
    pub fn encode_change(self, amount: T) -> T::Unsigned {
        amount.to_bits() << self.spare.into()
    }

    fn distance(self, value: T) -> T::Unsigned {
        value.minus(self.origin).to_bits()
    }
}
