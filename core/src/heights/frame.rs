//! How one block turns its values into digits.

use num_traits::PrimInt;

use crate::Element;
use crate::element::Word;
use crate::kernel::{Frames, GROUP};

/// In the flags of a stored frame, above `spare`.
const SORTED: u16 = 0x100;

/// A window of consecutive values that holds a whole block. Its size is a power of two, 2^16 or
/// more, and it may wrap around the ends of `T`.
///
/// A value's *code* is its distance from the start of the window, moved up to the top of the word.
/// Only the 16-bit digits of the code that can be nonzero are stored. The first is the *key*.
#[derive(Clone, Copy)]
pub struct Frame<T> {
    /// No element is below this.
    pub low: T,
    /// No element is above this.
    pub high: T,
    /// The start of the window.
    pub origin: T,
    /// The bits of a word that a distance within the window does not need.
    pub spare: u8,
    /// Whether the sorted copy of the keys is up to date.
    pub is_sorted: bool,
}

impl<T: Element> Frame<T> {
    const MOST_SPARE: u32 = T::WIDTH - 16;

    /// The smallest window that holds `low..=high`, with equal room on either side.
    pub fn around(low: T, high: T) -> Self {
        let span = high.minus(low).to_bits();
        let spare = span.leading_zeros().min(Self::MOST_SPARE) as u8;
        let room = (T::Unsigned::ALL_ONES >> spare.into()).minus(span) >> 1;
        Self { low, high, origin: low.minus(T::from_bits(room)), spare, is_sorted: false }
    }

    /// The frame of `block`, from those of its group.
    #[inline(always)]
    pub fn load([lows, highs, origins, flags]: &Frames<T>, block: usize) -> Self {
        let (lane, flags) = (block % GROUP, flags[block % GROUP].as_());
        Self {
            low: lows[lane],
            high: highs[lane],
            origin: origins[lane],
            spare: flags as u8,
            is_sorted: flags & SORTED != 0,
        }
    }

    #[inline(always)]
    pub fn store(self, [lows, highs, origins, flags]: &mut Frames<T>, block: usize) {
        let lane = block % GROUP;
        (lows[lane], highs[lane], origins[lane]) = (self.low, self.high, self.origin);
        flags[lane] = T::wrap((u16::from(self.spare) + SORTED * u16::from(self.is_sorted)).into());
    }

    pub fn mark_sorted([.., flags]: &mut Frames<T>, block: usize) {
        flags[block % GROUP] = flags[block % GROUP] | T::wrap(SORTED.into());
    }

    /// The same window with bounds that take in `low..=high`. They may reach outside it.
    pub fn stretched(self, low: T, high: T) -> Self {
        Self { low: self.low.min(low), high: self.high.max(high), ..self }
    }

    /// The same window with its bounds drawn in to the least and the greatest key.
    pub fn narrowed(self, (least, greatest): (u16, u16)) -> Self {
        let bottom = T::Unsigned::from_digit(0, least);
        let top = T::Unsigned::from_digit(0, greatest) | T::Unsigned::ALL_ONES >> 16;
        let (low, high) = (bottom.max(self.encode(self.low)), top.min(self.encode(self.high)));
        Self { low: self.decode(low), high: self.decode(high), ..self }
    }

    /// Whether the spread of the bounds has passed a multiple of an eighth or so of `old`'s.
    /// Narrowing only then keeps them nearly tight, with no count of updates to store.
    pub fn is_much_wider_than(self, old: Self) -> bool {
        (self.spread() ^ old.spread()) > old.spread() >> 3
    }

    /// Whether the bounds lie within the window.
    pub fn holds(self) -> bool {
        let top = self.distance(self.high);
        self.distance(self.low) <= top && top <= T::Unsigned::ALL_ONES >> self.spare.into()
    }

    /// Whether a window a quarter the size would do, and tell more values apart by key.
    pub fn is_loose(self) -> bool {
        u32::from(self.spare) < Self::MOST_SPARE
            && (self.spread() << self.spare.into()).digit(0) < 1 << 14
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

    fn spread(self) -> T::Unsigned {
        self.high.minus(self.low).to_bits()
    }

    fn distance(self, value: T) -> T::Unsigned {
        value.minus(self.origin).to_bits()
    }
}
