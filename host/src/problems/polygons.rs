//! "Flipping Polygons", CodeChef NGONS.

use std::ops::RangeInclusive;

use rangekit_core::text::PolygonsOperation::{self, Mirror, PlaceOf, Turn};
use rangekit_core::text::Rule;

use crate::statement::{Dice, Parts, Shape, Span, Statement};

const MOST: i64 = 1_000_000_000;

/// The numbers of sides: the Fibonacci numbers up to `MOST`.
const SIDES: [i64; 43] = {
    let mut sides = [2; 43];
    sides[0] = 1;
    let mut index = 2;
    while index < sides.len() {
        sides[index] = sides[index - 1] + sides[index - 2];
        index += 1;
    }
    sides
};

impl Statement for PolygonsOperation {
    const NAME: &str = "polygons";
    const ABOUT: &str = "Turn and mirror a range of polygons; locate a vertex";
    const HELP: &[&str] = &[
        "1 L R P     turn each polygon in L..R clockwise by P places",
        "2 L R       mirror each polygon in L..R in the vertical axis",
        "3 X Y       print the place where vertex Y of polygon X is now",
        "The N integers are the polygons' numbers of sides.",
        "This example prints 2:",
    ];
    const SAMPLE: &str = include_str!("../../samples/polygons.in");

    const MAX_LEN: usize = 100_000;
    const MAX_OPERATIONS: u64 = 100_000;
    const FIELDS: &[(u8, RangeInclusive<i64>)] = &[(b'P', Self::AMOUNTS)];
    const AMOUNTS: RangeInclusive<i64> = 1..=MOST;
    const CHOICES: RangeInclusive<i64> = 0..=SIDES.len() as i64 - 1;

    fn element(choice: i64) -> i64 {
        SIDES[choice as usize]
    }

    fn admit(sides: i64) -> Result<(), Rule> {
        if !(1..=MOST).contains(&sides) {
            return Err(Rule::Between { min: 1, max: MOST });
        }
        SIDES.binary_search(&sides).map(drop).or(Err(Rule::Other("must be a Fibonacci number")))
    }

    fn update(dice: &mut Dice) -> Self {
        let mirrors = match dice.shape {
            Shape::Pile => false,
            Shape::Extreme => dice.one_in(16),
            _ => dice.one_in(2),
        };
        let range = dice.range.clone();
        if mirrors {
            Mirror { range }
        } else {
            Turn { range, places: dice.amount(Self::AMOUNTS) as i32 }
        }
    }

    fn query(dice: &mut Dice) -> Self {
        let sides = dice.element(dice.index);
        PlaceOf { index: dice.index, vertex: dice.number(1..=sides) as u32 - 1 }
    }

    fn parts(&mut self) -> Parts<'_> {
        match self {
            Turn { range, places } => Parts::update(range, vec![places]),
            Mirror { range } => Parts::update(range, vec![]),
            PlaceOf { index, vertex } => Parts::query(Span::Index(index), vec![vertex]),
        }
    }
}
