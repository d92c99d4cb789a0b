//! Random inputs for benchmarks, half updates and half queries. They go beyond the statements.

use std::fmt::{self, Write};
use std::iter::successors;

use fastrand::Rng;

use crate::{Fenwicks, LazyTree, Solution, SortedBlocks};

const BILLION: i64 = 1_000_000_000;

/// The code of an operation, then its fields as in the text. Any left over are 0.
pub type Operation = [i64; 5];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Progression,
    Polygons,
    Heights,
}

impl Problem {
    pub fn name(self) -> &'static str {
        match self {
            Self::Progression => "progression",
            Self::Polygons => "polygons",
            Self::Heights => "heights",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranges {
    Random,
    /// Of one element.
    Points,
    /// Of up to 64 elements.
    Short,
}

/// The numbers of heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// As in the statement, so that heights drift apart.
    Stated,
    /// Amounts within ±20, so that every block straddles every threshold.
    Level,
    /// Heights up to 10^9, and amounts within ±10^6.
    Wide,
    /// Level, in four clusters 10^8 apart.
    Clusters,
    /// Level, with one height in 200 near 10^9.
    Outliers,
    /// Heights of 1 to 4, and amounts within ±1.
    Ties,
}

impl Values {
    pub const ALL: [Self; 6] =
        [Self::Stated, Self::Level, Self::Wide, Self::Clusters, Self::Outliers, Self::Ties];

    fn height(self, rng: &mut Rng) -> i64 {
        match self {
            Self::Wide => rng.i64(1..=BILLION),
            Self::Clusters => rng.i64(0..4) * BILLION / 10 + rng.i64(1..=1000),
            Self::Outliers if rng.u64(..200) == 0 => BILLION - rng.i64(1..=1000),
            Self::Ties => rng.i64(1..=4),
            Self::Stated | Self::Level | Self::Outliers => rng.i64(1..=1000),
        }
    }

    fn amount(self, rng: &mut Rng) -> i64 {
        match self {
            Self::Stated => rng.i64(1..=1000),
            Self::Level | Self::Clusters | Self::Outliers => rng.i64(-20..=20),
            Self::Wide => rng.i64(-1_000_000..=1_000_000),
            Self::Ties => rng.i64(-1..=1),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub problem: Problem,
    pub len: usize,
    pub operations: usize,
    pub ranges: Ranges,
    pub values: Values,
}

impl Workload {
    pub fn new(problem: Problem, len: usize, operations: usize) -> Self {
        Self { problem, len, operations, ranges: Ranges::Random, values: Values::Stated }
    }

    pub fn case(self) -> Case {
        let rng = &mut Rng::with_seed(1);
        let fibonacci = successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|(a, _)| a);
        let sides: Vec<i64> = fibonacci.take_while(|&sides| sides <= BILLION).collect();
        let elements = (0..self.len).map(|_| match self.problem {
            Problem::Progression => rng.i64(-200..=200),
            Problem::Polygons => sides[rng.usize(..sides.len())],
            Problem::Heights => self.values.height(rng),
        });
        let elements: Vec<_> = elements.collect();
        let mut current = Fenwicks::new(elements.clone());
        let operations = (0..self.operations).map(|_| self.operation(rng, &mut current)).collect();
        Case { problem: self.problem, elements, operations }
    }

    /// `current` has the sides of the polygons, or the heights as they stand.
    fn operation(self, rng: &mut Rng, current: &mut Fenwicks) -> Operation {
        let len = self.len as i64;
        let one = rng.i64(1..=len);
        let other = match self.ranges {
            Ranges::Random => rng.i64(1..=len),
            Ranges::Points => one,
            Ranges::Short => len.min(one + rng.i64(0..64)),
        };
        let (left, right) = (one.min(other), one.max(other));
        let mut element = |position| current.apply([2, position, 0, 0, 0]).unwrap();
        match (self.problem, rng.bool()) {
            (Problem::Progression, true) => {
                [1, left, right, rng.i64(-200..=200), rng.i64(-200..=200)]
            }
            (Problem::Progression, false) => [2, one, 0, 0, 0],
            (Problem::Polygons, true) if rng.bool() => [1, left, right, rng.i64(1..=BILLION), 0],
            (Problem::Polygons, true) => [2, left, right, 0, 0],
            (Problem::Polygons, false) => [3, one, rng.i64(1..=element(one)), 0, 0],
            (Problem::Heights, true) => {
                let update = [1, left, right, self.values.amount(rng), 0];
                current.apply(update);
                update
            }
            // Near a height in the range, so that the answer is seldom all or none.
            (Problem::Heights, false) => {
                [2, left, right, element(rng.i64(left..=right)) + rng.i64(-2..=2), 0]
            }
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, N = {:e}, Q = {:e}", self.problem.name(), self.len, self.operations)?;
        if self.values != Values::Stated {
            write!(f, ", {}", format!("{:?}", self.values).to_lowercase())?;
        }
        f.write_str(match self.ranges {
            Ranges::Random => "",
            Ranges::Points => ", one-element ranges",
            Ranges::Short => ", short ranges",
        })
    }
}

pub struct Case {
    problem: Problem,
    pub elements: Vec<i64>,
    pub operations: Vec<Operation>,
}

impl Case {
    pub fn text(&self) -> String {
        let fields = match self.problem {
            Problem::Progression => Fenwicks::FIELDS,
            Problem::Polygons => LazyTree::FIELDS,
            Problem::Heights => SortedBlocks::FIELDS,
        };
        let header = [self.elements.len() as i64, self.operations.len() as i64];
        let operations =
            self.operations.iter().map(|numbers| &numbers[..=fields[numbers[0] as usize - 1]]);
        let mut text = String::new();
        for line in [&header[..], &self.elements].into_iter().chain(operations) {
            line.iter().for_each(|number| write!(text, "{number} ").unwrap());
            text.pop();
            text.push('\n');
        }
        text
    }
}
