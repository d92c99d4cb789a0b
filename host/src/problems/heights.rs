//! "Magic of Height Increase", Luogu P2801.

use std::ops::RangeInclusive;

use rangekit_core::text::HeightsOperation::{self, Add, CountAtLeast};

use crate::statement::{Case, Dice, Shape, Span, Statement, simpler_than};

const MOST: i64 = 1000;
const AMOUNTS: RangeInclusive<i64> = 1..=MOST;
const THRESHOLDS: RangeInclusive<i64> = 1..=1_000_000_000;

#[derive(Clone, PartialEq)]
pub struct Heights;

impl Statement for Heights {
    type Operation = HeightsOperation<i64>;

    const NAME: &str = "heights";
    const ABOUT: &str = "Add to a range; count the elements at or above a threshold";
    const HELP: &[&str] = &[
        "1 L R W     add W to each element in L..R (also M L R W)",
        "2 L R C     print how many elements in L..R are at least C (also A L R C)",
    ];
    const SAMPLE: &str = include_str!("../../samples/heights.in");
    const ANSWERS: &str = "2 and 1";

    const MAX_LEN: usize = 1_000_000;
    const MAX_OPERATIONS: u64 = 3000;
    const FIELDS: &[(u8, RangeInclusive<i64>)] = &[(b'W', AMOUNTS), (b'C', THRESHOLDS)];
    const CHOICES: RangeInclusive<i64> = 1..=MOST;

    fn update(dice: &mut Dice) -> Self::Operation {
        let amount = dice.amount(AMOUNTS);
        // An overflow would take years, and only make thresholds less near.
        dice.elements.add(dice.range.clone(), amount, 0).ok();
        Add { range: dice.range.clone(), amount }
    }

    /// Most thresholds are near a height in the range, so that the answer is seldom all or none.
    fn query(dice: &mut Dice) -> Self::Operation {
        let (low, high) = THRESHOLDS.into_inner();
        let index = dice.index_in_range();
        let shape = dice.shape;
        let threshold = match shape {
            Shape::Extreme if dice.one_in(2) => dice.pick([low, high]),
            Shape::Spread => dice.number(THRESHOLDS),
            Shape::Ties => dice.element(index),
            _ => dice.element(index) + dice.number(-2..=2),
        };
        CountAtLeast { range: dice.range.clone(), threshold: threshold.clamp(low, high) }
    }

    fn is_query(operation: &Self::Operation) -> bool {
        match operation {
            Add { .. } => false,
            CountAtLeast { .. } => true,
        }
    }

    fn span(operation: &mut Self::Operation) -> Span<'_> {
        match operation {
            Add { range, .. } | CountAtLeast { range, .. } => Span::Range(range),
        }
    }

    fn simpler(operation: &Self::Operation) -> Vec<Self::Operation> {
        match *operation {
            Add { ref range, amount } => {
                simpler_than(amount).map(|amount| Add { range: range.clone(), amount }).collect()
            }
            CountAtLeast { ref range, threshold } => simpler_than(threshold)
                .map(|threshold| CountAtLeast { range: range.clone(), threshold })
                .collect(),
        }
    }

    fn enlarge(operation: &mut Self::Operation) {
        match operation {
            Add { amount, .. } => *amount = MOST,
            CountAtLeast { .. } => {}
        }
    }

    fn absorb(operation: &mut Self::Operation, other: &Self::Operation) {
        match (operation, other) {
            (Add { amount, .. }, Add { amount: more, .. }) => *amount = MOST.min(*amount + more),
            (Add { .. } | CountAtLeast { .. }, _) => {}
        }
    }

    /// The threshold moves with the element that it was nearest to.
    fn follow(original: &Case<Self>, edited: &mut Case<Self>) {
        let query = match original.operations.last() {
            Some(query) if edited.operations.last() == Some(query) => query,
            _ => return,
        };
        match *query {
            CountAtLeast { ref range, threshold } => {
                let before = final_heights(original);
                let nearest = range.clone().min_by_key(|&index| before[index].abs_diff(threshold));
                let nearest = nearest.expect("no range is empty");
                let threshold = threshold + final_heights(edited)[nearest] - before[nearest];
                edited.operations.pop();
                edited.operations.push(CountAtLeast { range: range.clone(), threshold });
            }
            Add { .. } => {}
        }
    }
}

fn final_heights(case: &Case<Heights>) -> Vec<i64> {
    let mut steps = vec![0; case.elements.len() + 1];
    for operation in &case.operations {
        match operation {
            Add { range, amount } => {
                steps[range.start] += amount;
                steps[range.end] -= amount;
            }
            CountAtLeast { .. } => {}
        }
    }
    let mut added = 0;
    let heights = case.elements.iter().zip(steps).map(|(element, step)| {
        added += step;
        element + added
    });
    heights.collect()
}
