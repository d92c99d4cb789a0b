//! Contest-style solutions: the usual structures, with no checks. They are the rivals in the race,
//! and a second opinion on answers. The inputs of the benchmarks are here too.

mod heights;
mod polygons;
mod progression;
mod workload;

pub use heights::{PrunedScan, SortedBlocks};
pub use polygons::LazyTree;
pub use progression::Fenwicks;
pub use workload::{Case, Operation, Problem, Ranges, Values, Workload};

/// A solution of one problem. Operations are as in the text: a code, then fields counted from 1.
pub trait Solution {
    /// How many fields follow each code.
    const FIELDS: &[usize];

    fn new(elements: Vec<i64>) -> Self;
    fn apply(&mut self, operation: Operation) -> Option<i64>;

    fn answers(elements: &[i64], operations: &[Operation]) -> Vec<i64>
    where
        Self: Sized,
    {
        let mut solution = Self::new(elements.to_vec());
        operations.iter().filter_map(|&operation| solution.apply(operation)).collect()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
