//! The inputs of a hunt and of a test set, from tiny to the statement's largest.

use clap::ValueEnum;

use super::Plan;
use crate::statement::{Shape, Statement};

/// N, Q, and the shapes to try at that size.
type Rung = (usize, u64, &'static [Shape]);

/// More than the seeds of one ladder, so that no two ladders share one.
const SEEDS: u64 = 10_000;
const MEDIUM: [(usize, u64); 6] =
    [(129, 200), (300, 300), (777, 500), (1025, 1000), (4096, 3000), (20_011, 3000)];

/// Every shape at many sizes, with more rounds of the cheap ones.
pub fn hunt<S: Statement>(seed: u64) -> Vec<Plan> {
    let tiny = (1..=10).chain(1..=10).zip(2..).map(|(len, round)| (len, round / 2));
    let small = (1..=10).map(|round| (7 * round as usize + 3, 10 * round));
    let sizes = tiny.chain(small).chain(MEDIUM);
    let mut rungs: Vec<_> =
        sizes.map(|(len, count)| (len, count, Shape::value_variants())).collect();

    let powers = (4..=S::MAX_LEN.ilog2()).map(|exponent| 1 << exponent);
    let squares = [5, 10, 30, 100, largest_root::<S>()].map(|root| root * root);
    rungs.extend(powers.chain(squares).flat_map(around));
    // The tiny ones stay in their order, in which Q grows.
    rungs[20..].sort_by_key(|&(len, ..)| len);
    climb::<S>(rungs, seed)
}

/// A few shapes at a few sizes.
pub fn test_set<S: Statement>(seed: u64) -> Vec<Plan> {
    let sizes =
        [(1, 20), (2, 40), (7, 100), (64, 200)].into_iter().chain(MEDIUM.into_iter().skip(2));
    let shapes = &[Shape::Mixed, Shape::Spread][..];
    let mut rungs: Vec<_> = sizes.map(|(len, count)| (len, count, shapes)).collect();
    rungs
        .extend([1 << S::MAX_LEN.ilog2(), largest_root::<S>().pow(2)].into_iter().flat_map(around));
    climb::<S>(rungs, seed)
}

/// The root of the last square below the largest N.
fn largest_root<S: Statement>() -> usize {
    (S::MAX_LEN - 1).isqrt()
}

/// The sizes at which a tree gains a level, or a block gains an element.
fn around(len: usize) -> [Rung; 3] {
    [len - 1, len, len + 1].map(|len| (len, len.clamp(100, 1000) as u64, &[Shape::Mixed][..]))
}

/// The plans of `rungs`, and then those of the largest sizes.
fn climb<S: Statement>(mut rungs: Vec<Rung>, seed: u64) -> Vec<Plan> {
    rungs.retain(|&(len, ..)| len < S::MAX_LEN);
    rungs.push((S::MAX_LEN - 1, S::MAX_OPERATIONS, &[Shape::Mixed, Shape::Pile]));
    rungs.push((S::MAX_LEN, S::MAX_OPERATIONS, Shape::value_variants()));
    // With an odd stride, a shape's seeds are odd and even in turn, and its amounts of both signs.
    let stride = Shape::value_variants().len() | 1;
    let first_seeds = (0..SEEDS).step_by(stride);
    let plans = rungs.into_iter().zip(first_seeds).flat_map(|((len, count, shapes), first)| {
        shapes.iter().map(move |&shape| Plan {
            len,
            operations: count.min(S::MAX_OPERATIONS),
            shape,
            seed: seed.wrapping_mul(SEEDS).wrapping_add(first + shape as u64),
        })
    });
    plans.collect()
}
