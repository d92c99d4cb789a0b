//! The random choices from which a problem makes its operations.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use rangekit_core::ProgressionIn;

use super::{Shape, Statement};
use crate::Failure;

type Elements = ProgressionIn<i64, Vec<u64>>;

/// It draws only 64-bit numbers, so the size of `usize` changes nothing.
pub struct Dice {
    rng: Rng,
    /// Whether the largest amounts are negative. One sign for a whole input makes them pile up.
    falls: bool,
    /// The starting array, until a problem that needs them applies its updates.
    pub elements: Elements,
    /// The shape of the operation at hand, which is never `Mixed`.
    pub shape: Shape,
    /// Its range, should it need one.
    pub range: Range<usize>,
    /// Its index, should it need one.
    pub index: usize,
}

impl Dice {
    /// Draws `len` elements.
    pub fn new<S: Statement>(len: usize, shape: Shape, seed: u64) -> Result<Self, Failure> {
        let words = Elements::buffer_len(len);
        let mut buffer = Vec::new();
        buffer.try_reserve_exact(words).or(Err(Failure::Memory(len)))?;
        buffer.resize(words, 0);
        let mut elements = Elements::with_buffer(buffer, len).expect("the buffer has that length");

        let mut rng = Rng::with_seed(seed);
        let (low, high) = S::CHOICES.into_inner();
        let choices = (0..len).map(|_| match shape {
            Shape::Extreme => rng.i64(high - 2..=high),
            Shape::Ties => rng.i64(low..=low + 4),
            Shape::Spread => spread(&mut rng, S::CHOICES),
            _ => rng.i64(S::CHOICES),
        });
        elements.load(choices.map(S::element)).expect("the array has that capacity");
        Ok(Self { rng, falls: seed % 2 == 1, elements, shape, range: 0..0, index: 0 })
    }

    /// Draws the shape, the range and the index of the next operation.
    pub fn roll(&mut self, shape: Shape) {
        self.shape = if shape == Shape::Mixed { self.pick(Shape::MIXED) } else { shape };
        let len = self.elements.len() as i64;
        let a = self.rng.i64(1..=len);
        let b = self.rng.i64(1..=len);
        let (a, b) = match self.shape {
            Shape::Points => (a, a),
            Shape::Whole => (1, len),
            Shape::Tail => (a, len),
            Shape::Edges => (self.edge_near(a), self.edge_near(b)),
            Shape::Extreme => (1 + a / 16, len - b / 16),
            Shape::Spread => (a, (a + spread(&mut self.rng, -len..=len)).clamp(1, len)),
            Shape::Pile => (1 + a / 64, len - b / 64),
            _ => (a, b),
        };
        self.range = a.min(b) as usize - 1..a.max(b) as usize;
        self.index = match self.shape {
            Shape::Whole | Shape::Pile => self.index_in_range(),
            _ => self.pick([self.range.start, self.range.end - 1]),
        };
    }

    /// A position at most one away from the end of a block, of a width that people choose.
    fn edge_near(&mut self, position: i64) -> i64 {
        let len = self.elements.len() as i64;
        let width = match self.rng.u64(..4) {
            0 | 1 => 1 << self.rng.u64(..=u64::from(len.ilog2())),
            choice => len.isqrt() + choice as i64 - 2,
        };
        ((position + width / 2) / width * width + self.rng.i64(-1..=1)).clamp(1, len)
    }

    /// The size of an update.
    pub fn amount(&mut self, limits: RangeInclusive<i64>) -> i64 {
        let (low, high) = limits.clone().into_inner();
        match self.shape {
            Shape::Extreme | Shape::Pile if low < 0 && self.falls => low,
            Shape::Extreme | Shape::Pile => high,
            Shape::Ties => self.rng.i64(1..=3).clamp(low, high),
            _ => self.number(limits),
        }
    }

    pub fn number(&mut self, limits: RangeInclusive<i64>) -> i64 {
        let rng = &mut self.rng;
        if self.shape == Shape::Spread { spread(rng, limits) } else { rng.i64(limits) }
    }

    pub fn index_in_range(&mut self) -> usize {
        self.rng.u64(self.range.start as u64..self.range.end as u64) as usize
    }

    pub fn element(&self, index: usize) -> i64 {
        self.elements.get(index).expect("the index is within the array")
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.rng.u64(..count) == 0
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.u64(..N as u64) as usize]
    }
}

/// One of the two limits, or a number between them of any magnitude.
fn spread(rng: &mut Rng, limits: RangeInclusive<i64>) -> i64 {
    let (low, high) = limits.clone().into_inner();
    match rng.u64(..8) {
        0 => low,
        1 => high,
        2..5 => rng.i64(limits),
        _ => {
            let bits = low.abs().max(high).ilog2();
            (rng.i64(limits) >> rng.u64(..=u64::from(bits))).clamp(low, high)
        }
    }
}
