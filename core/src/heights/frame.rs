//! What is known of one block without reading its elements.

use super::window::Window;
use crate::Element;
use crate::element::Word;
use crate::kernel::{Frames, GROUP, RELATIVE_FRAMES};

/// In the flags of a stored frame, above the spare bits of its window.
const SORTED: u16 = 0x100;

#[derive(Clone, Copy)]
pub struct Frame<T> {
    /// No element is below this.
    pub low: T,
    /// No element is above this.
    pub high: T,
    pub window: Window<T>,
    /// Whether the sorted copy of the keys is up to date.
    pub is_sorted: bool,
}

impl<T: Element> Frame<T> {
    /// The frame of `block`, from those of its group.
    #[inline(always)]
    pub fn load([lows, highs, origins, flags]: &Frames<T>, block: usize) -> Self {
        let (lane, flags) = (block % GROUP, flags[block % GROUP].as_());
        let base = if RELATIVE_FRAMES { lows[lane] } else { T::ZERO };
        Self {
            low: lows[lane],
            high: highs[lane].plus(base),
            window: Window { origin: origins[lane].plus(base), spare: flags as u8 },
            is_sorted: flags & SORTED != 0,
        }
    }

    #[inline(always)]
    pub fn store(self, [lows, highs, origins, flags]: &mut Frames<T>, block: usize) {
        let (lane, Window { origin, spare }) = (block % GROUP, self.window);
        let base = if RELATIVE_FRAMES { self.low } else { T::ZERO };
        (lows[lane], highs[lane], origins[lane]) =
            (self.low, self.high.minus(base), origin.minus(base));
        flags[lane] = T::wrap((u16::from(spare) + SORTED * u16::from(self.is_sorted)).into());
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
        let bottom = T::Unsigned::from_digit(0, least).max(self.window.encode(self.low));
        let top = T::Unsigned::from_digit(0, greatest) | T::Unsigned::ALL_ONES >> 16;
        let top = top.min(self.window.encode(self.high));
        Self { low: self.window.decode(bottom), high: self.window.decode(top), ..self }
    }

    /// Whether the spread of the bounds has passed a multiple of an eighth or so of `old`'s.
    /// Narrowing only then keeps them nearly tight, with no count of updates to store.
    pub fn is_much_wider_than(self, old: Self) -> bool {
        (self.spread() ^ old.spread()) > old.spread() >> 3
    }

    pub fn fits_window(self) -> bool {
        self.window.holds(self.low, self.high)
    }

    pub fn has_loose_window(self) -> bool {
        self.window.is_loose_for(self.spread())
    }

    fn spread(self) -> T::Unsigned {
        self.high.minus(self.low).to_bits()
    }
}
