//! "Magic of Height Increase", Luogu P2801.

use std::ops::RangeInclusive;

use rangekit_core::text::HeightsOperation::{self, Add, CountAtLeast};

use crate::statement::{Case, Dice, Parts, Shape, Span, Statement};

const THRESHOLDS: RangeInclusive<i64> = 1..=1_000_000_000;

impl Statement for HeightsOperation<i64> {
    const NAME: &str = "heights";
    const ABOUT: &str = "Add to a range; count the elements at or above a threshold";
    const HELP: &[&str] = &[
        "1 L R W     add W to each element in L..R (also M L R W)",
        "2 L R C     print how many elements in L..R are at least C (also A L R C)",
        "This example prints 2 and 1:",
    ];
    const SAMPLE: &str = include_str!("../../samples/heights.in");

    const MAX_LEN: usize = 1_000_000;
    const MAX_OPERATIONS: u64 = 3000;
    const FIELDS: &[(u8, RangeInclusive<i64>)] = &[(b'W', Self::AMOUNTS), (b'C', THRESHOLDS)];
    const AMOUNTS: RangeInclusive<i64> = 1..=1000;
    const CHOICES: RangeInclusive<i64> = 1..=1000;

    fn update(dice: &mut Dice) -> Self {
        let amount = dice.amount(Self::AMOUNTS);
        // An overflow would take years, and only make thresholds less near.
        dice.elements.add(dice.range.clone(), amount, 0).ok();
        Add { range: dice.range.clone(), amount }
    }

    /// Most thresholds are near a height in the range, so that the answer is seldom all or none.
    fn query(dice: &mut Dice) -> Self {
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

    fn parts(&mut self) -> Parts<'_> {
        match self {
            Add { range, amount } => Parts::update(range, vec![amount]),
            CountAtLeast { range, threshold } => Parts::query(Span::Range(range), vec![threshold]),
        }
    }

    /// The threshold moves with the element that it was nearest to.
    fn follow(original: &Case<Self>, edited: &mut Case<Self>) {
        let kept =
            original.operations.last().filter(|&last| edited.operations.last() == Some(last));
        match kept {
            Some(CountAtLeast { range, threshold }) => {
                let before = final_heights(original);
                let nearest = range.clone().min_by_key(|&index| before[index].abs_diff(*threshold));
                let nearest = nearest.expect("no range is empty");
                let threshold = threshold + final_heights(edited)[nearest] - before[nearest];
                edited.operations.pop();
                edited.operations.push(CountAtLeast { range: range.clone(), threshold });
            }
            Some(Add { .. }) | None => {}
        }
    }
}

fn final_heights(case: &Case<HeightsOperation<i64>>) -> Vec<i64> {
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
