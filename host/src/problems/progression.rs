//! "Little Gyro and Array", Luogu P1438.

use std::ops::RangeInclusive;

use rangekit_core::text::ProgressionOperation::{self, Add, Get};

use crate::statement::{Dice, Parts, Span, Statement};

const NUMBERS: RangeInclusive<i64> = -200..=200;

impl Statement for ProgressionOperation<i64> {
    const NAME: &str = "progression";
    const ABOUT: &str = "Add an arithmetic progression to a range; read an element";
    const HELP: &[&str] = &[
        "1 L R K D   add K + (i - L) * D to element i, for each i in L..R",
        "2 P         print element P",
        "This example prints 6:",
    ];
    const SAMPLE: &str = include_str!("../../samples/progression.in");

    const MAX_LEN: usize = 100_000;
    const MAX_OPERATIONS: u64 = 100_000;
    const FIELDS: &[(u8, RangeInclusive<i64>)] = &[(b'K', NUMBERS), (b'D', NUMBERS)];
    const AMOUNTS: RangeInclusive<i64> = NUMBERS;
    const CHOICES: RangeInclusive<i64> = NUMBERS;

    fn update(dice: &mut Dice) -> Self {
        Add { range: dice.range.clone(), first: dice.amount(NUMBERS), step: dice.amount(NUMBERS) }
    }

    fn query(dice: &mut Dice) -> Self {
        Get { index: dice.index }
    }

    fn parts(&mut self) -> Parts<'_> {
        match self {
            Add { range, first, step } => Parts::update(range, vec![first, step]),
            Get { index } => Parts::query(Span::Index(index), vec![]),
        }
    }
}
