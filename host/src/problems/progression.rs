//! "Little Gyro and Array", Luogu P1438.

use std::ops::RangeInclusive;

use rangekit_core::text::ProgressionOperation::{self, Add, Get};

use crate::statement::{Dice, Span, Statement, simpler_than};

const MOST: i64 = 200;
const NUMBERS: RangeInclusive<i64> = -MOST..=MOST;

#[derive(Clone, PartialEq)]
pub struct Progression;

impl Statement for Progression {
    type Operation = ProgressionOperation<i64>;

    const NAME: &str = "progression";
    const ABOUT: &str = "Add an arithmetic progression to a range; read an element";
    const HELP: &[&str] = &[
        "1 L R K D   add K + (i - L) * D to element i, for each i in L..R",
        "2 P         print element P",
    ];
    const SAMPLE: &str = include_str!("../../samples/progression.in");
    const ANSWERS: &str = "6";

    const MAX_LEN: usize = 100_000;
    const MAX_OPERATIONS: u64 = 100_000;
    const FIELDS: &[(u8, RangeInclusive<i64>)] = &[(b'K', NUMBERS), (b'D', NUMBERS)];
    const CHOICES: RangeInclusive<i64> = NUMBERS;

    fn update(dice: &mut Dice) -> Self::Operation {
        Add { range: dice.range.clone(), first: dice.amount(NUMBERS), step: dice.amount(NUMBERS) }
    }

    fn query(dice: &mut Dice) -> Self::Operation {
        Get { index: dice.index }
    }

    fn is_query(operation: &Self::Operation) -> bool {
        match operation {
            Add { .. } => false,
            Get { .. } => true,
        }
    }

    fn span(operation: &mut Self::Operation) -> Span<'_> {
        match operation {
            Add { range, .. } => Span::Range(range),
            Get { index } => Span::Index(index),
        }
    }

    fn simpler(operation: &Self::Operation) -> Vec<Self::Operation> {
        match *operation {
            Add { ref range, first, step } => {
                let add = |first, step| Add { range: range.clone(), first, step };
                let firsts = simpler_than(first).map(|first| add(first, step));
                firsts.chain(simpler_than(step).map(|step| add(first, step))).collect()
            }
            Get { .. } => Vec::new(),
        }
    }

    fn enlarge(operation: &mut Self::Operation) {
        match operation {
            Add { first, step, .. } => {
                *step = if *step < 0 { -MOST } else { MOST };
                *first = *step;
            }
            Get { .. } => {}
        }
    }

    fn absorb(operation: &mut Self::Operation, other: &Self::Operation) {
        match (operation, other) {
            (Add { first, step, .. }, Add { first: more_first, step: more_step, .. }) => {
                *first = (*first + more_first).clamp(-MOST, MOST);
                *step = (*step + more_step).clamp(-MOST, MOST);
            }
            (Add { .. } | Get { .. }, _) => {}
        }
    }
}
