//! The limits that each problem's statement sets.

use std::ops::RangeInclusive;

use crate::Task;

/// The bounds on the numbers of an input.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The largest N. The least is 1.
    pub len: i64,
    /// The largest Q. The least is 1.
    pub operations: i64,
    /// The starting elements. Polygons also have a Fibonacci number of sides.
    pub elements: RangeInclusive<i64>,
    /// K and D, a turn's P, or W.
    pub amounts: RangeInclusive<i64>,
    /// C, which only heights has.
    pub thresholds: RangeInclusive<i64>,
}

impl Limits {
    /// The limits in the statement of `task`.
    pub fn of(task: Task) -> Self {
        const BILLION: RangeInclusive<i64> = 1..=1_000_000_000;
        let (len, operations, elements, amounts) = match task {
            Task::Progression => (100_000, 100_000, -200..=200, -200..=200),
            Task::Polygons => (100_000, 100_000, BILLION, BILLION),
            Task::Heights => (1_000_000, 3000, 1..=1000, 1..=1000),
        };
        Self { len, operations, elements, amounts, thresholds: BILLION }
    }

    /// The Fibonacci numbers among the allowed elements, ascending.
    pub fn fibonacci(&self) -> Vec<i64> {
        let numbers =
            std::iter::successors(Some((1i64, 2)), |&(a, b)| Some((b, a.checked_add(b)?)));
        numbers.map(|(number, _)| number).filter(|number| self.elements.contains(number)).collect()
    }
}
