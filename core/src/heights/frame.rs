//! How one block turns its values into digits.

use num_traits::{CheckedAdd, CheckedSub, ConstZero, PrimInt};

use crate::Element;
use crate::element::Word;

/// A window of `2^(16 + shift)` consecutive values that holds a whole block.
///
/// A value's *code* is its distance from the start of the window, moved up to the top of the word.
/// Only the 16-bit digits of the code that can be nonzero are stored. The first is the *key*.
#[derive(Clone, Copy)]
pub struct Frame<T: Element> {
    /// No element is below this. It has the key of the least one.
    pub low: T,
    /// No element is above this. It has the key of the greatest one.
    pub high: T,
    /// The distance from the start of the window to `low`.
    pub base: T::Unsigned,
    /// Values that share a key differ only in this many low bits.
    pub shift: u8,
}

impl<T: Element> Frame<T> {
    /// The smallest window that holds `low..=high`, with equal room on either side.
    #[inline(always)]
    pub fn around(low: T, high: T) -> Self {
        let span = high.minus(low).to_bits();
        let unused = span.leading_zeros().min(T::WIDTH - 16);
        let base = (T::Unsigned::ALL_ONES >> unused as usize).minus(span) >> 1;
        Self { low, high, base, shift: (T::WIDTH - 16 - unused) as u8 }
    }

    /// The same window with bounds that take in `low..=high`, if it is wide enough.
    #[inline(always)]
    pub fn covering(self, low: T, high: T) -> Option<Self> {
        let (low, high) = (low.min(self.low), high.max(self.high));
        let base = self.base.checked_sub(&self.low.minus(low).to_bits())?;
        let top = base.checked_add(&high.minus(low).to_bits())?;
        (top <= T::Unsigned::ALL_ONES >> self.unused()).then_some(Self { low, high, base, ..self })
    }

    /// The frame in which the same codes mean `amount` more, if its bounds fit `T`.
    #[inline(always)]
    pub fn raised(self, amount: T) -> Option<Self> {
        Some(Self {
            low: self.low.checked_add(&amount)?,
            high: self.high.checked_add(&amount)?,
            ..self
        })
    }

    /// The same window with bounds `low..=high`, which lie within the present ones.
    #[inline(always)]
    pub fn narrowed(self, low: T, high: T) -> Self {
        Self { low, high, base: self.distance(low), ..self }
    }

    /// The same window with its bounds drawn in to the least and the greatest key.
    #[inline(always)]
    pub fn narrowed_to_keys(self, least: u16, greatest: u16) -> Self {
        let first_with = |key: u64| T::Unsigned::wrap(key) << self.shift.into();
        let bottom = first_with(least.into());
        let top = first_with(u64::from(greatest) + 1).minus(Word::wrap(1));
        self.narrowed(self.at(bottom.max(self.base)), self.at(top.min(self.distance(self.high))))
    }

    /// Whether a window a quarter the size would do, and tell more values apart by key.
    #[inline(always)]
    pub fn is_loose(self) -> bool {
        self.shift > 0
            && self.high.minus(self.low).to_bits() >> self.shift.into() < Word::wrap(1 << 14)
    }

    /// How many digits a code has.
    #[inline(always)]
    pub fn digits(self) -> usize {
        1 + usize::from(self.shift).div_ceil(16)
    }

    #[inline(always)]
    pub fn encode(self, value: T) -> T::Unsigned {
        self.distance(value) << self.unused()
    }

    #[inline(always)]
    pub fn decode(self, code: T::Unsigned) -> T {
        self.at(code >> self.unused())
    }

    /// What adding `amount` to a value adds to its code.
    #[inline(always)]
    pub fn encode_change(self, amount: T) -> T::Unsigned {
        amount.to_bits() << self.unused()
    }

    #[inline(always)]
    fn distance(self, value: T) -> T::Unsigned {
        value.minus(self.low).to_bits().plus(self.base)
    }

    #[inline(always)]
    fn at(self, distance: T::Unsigned) -> T {
        T::from_bits(distance.minus(self.base)).plus(self.low)
    }

    /// The bits of a word that the window does not need.
    #[inline(always)]
    fn unused(self) -> usize {
        (T::WIDTH - 16) as usize - usize::from(self.shift)
    }
}

impl<T: Element> Default for Frame<T> {
    fn default() -> Self {
        Self { low: T::ZERO, high: T::ZERO, base: ConstZero::ZERO, shift: 0 }
    }
}
