//! Choices drawn from a string of bytes, with a taste for edges.

use std::ops::Bound;

use rangekit_core::Element;

use super::Bounds;

pub struct Dice<'a> {
    script: &'a [u8],
    /// Takes over when the script is spent.
    rng: fastrand::Rng,
    /// The bits of an ordinary value in this run.
    scale: u32,
    /// How many values in 256 are extraordinary.
    wildness: usize,
    /// Whether elements crowd around the top or the bottom of their type.
    side: usize,
}

impl<'a> Dice<'a> {
    pub fn new(script: &'a [u8]) -> Self {
        let mut dice =
            Self { script, rng: fastrand::Rng::with_seed(0), scale: 0, wildness: 0, side: 0 };
        dice.scale = dice.below(64) as u32;
        dice.wildness = [0, 0, 1, 32][dice.below(4)];
        dice.side = dice.below(8);
        dice
    }

    /// Runs `draw` with dice that use up only eight bytes of the script, however much it draws.
    pub fn side_dice<X>(&mut self, draw: impl FnOnce(&mut Dice) -> X) -> X {
        let rng = fastrand::Rng::with_seed(self.bits());
        draw(&mut Dice { script: &[], rng, ..*self })
    }

    pub fn is_spent(&self) -> bool {
        self.script.is_empty()
    }

    fn bytes(&mut self, count: usize) -> u64 {
        let drawn = self.script.split_off(..count.min(self.script.len())).unwrap();
        let start = if drawn.is_empty() { self.rng.u64(..) } else { 0 };
        drawn.iter().fold(start, |bits, &byte| bits << 8 | u64::from(byte))
    }

    pub fn bits(&mut self) -> u64 {
        self.bytes(8)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bytes(if limit <= 256 { 1 } else { 4 }) % limit as u64) as usize
    }

    /// An index that is nearly always within `0..=len`, and often at an end or a power of two.
    pub fn index(&mut self, len: usize) -> usize {
        let any = self.below(len + 1);
        match self.below(64) {
            0 => [len + 1, usize::MAX, usize::MAX - 1][self.below(3)],
            1..5 => 0,
            5..9 => len.saturating_sub(self.below(2)),
            9..25 => ((any & usize::MAX << self.below(12)) + self.below(3)).saturating_sub(1),
            _ => any,
        }
    }

    /// A range in any of its spellings, nearly always within `0..len`.
    pub fn range(&mut self, len: usize) -> Bounds<usize> {
        let start = self.index(len);
        let end =
            if self.below(4) == 0 { start.saturating_add(self.below(6)) } else { self.index(len) };
        let (start, end) =
            if self.below(32) == 0 { (start, end) } else { (start.min(end), start.max(end)) };
        (self.bound(start), self.bound(end))
    }

    pub fn bound<T>(&mut self, at: T) -> Bound<T> {
        match self.below(16) {
            0 => Bound::Unbounded,
            1..8 => Bound::Excluded(at),
            _ => Bound::Included(at),
        }
    }

    /// An amount to add: mostly of this run's scale, sometimes of any, sometimes an extreme.
    pub fn amount<T: Element>(&mut self) -> T {
        let width = 8 * size_of::<T>() as u32;
        let wild = self.below(256) < self.wildness;
        let scale = if wild { self.below(64) as u32 } else { self.scale } % width;
        if wild && self.below(4) == 0 {
            return [T::min_value(), T::max_value()][self.below(2)];
        }
        T::try_from(self.bits() as i64 >> (63 - scale)).ok().unwrap()
    }

    pub fn element<T: Element>(&mut self) -> T {
        let amount = self.amount::<T>();
        let size = if amount < T::ZERO { !amount } else { amount };
        match self.side {
            0 => T::max_value() - size,
            1 => T::min_value() + size,
            _ => amount,
        }
    }
}
