//! One random input.

use std::io::Write;

use crate::Failure;
use crate::statement::{Case, Dice, Shape, Statement, Writer};

/// Everything that decides an input. One plan gives the same bytes on every platform.
#[derive(Clone, Copy)]
pub struct Plan {
    pub len: usize,
    pub operations: u64,
    pub shape: Shape,
    pub seed: u64,
}

impl Plan {
    /// The input, in memory.
    pub fn case<S: Statement>(self) -> Result<Case<S>, Failure> {
        let dice = Dice::new::<S>(self.len, self.shape, self.seed)?;
        let elements = dice.elements.iter().collect();
        Ok(Case { elements, operations: self.draw_operations::<S>(dice).collect() })
    }

    /// Writes the input, in memory that does not grow with Q.
    pub fn write<S: Statement>(self, letters: bool, output: &mut dyn Write) -> Result<(), Failure> {
        let dice = Dice::new::<S>(self.len, self.shape, self.seed)?;
        let writer = Writer::start(output, dice.elements.iter(), self.operations);
        writer.finish(self.draw_operations::<S>(dice), letters).map_err(Failure::Output)
    }

    /// The command that writes the input.
    pub fn command<S: Statement>(self, letters: bool) -> String {
        let Self { len, operations, shape, seed } = self;
        let options = format!("--n {len} --q {operations} --shape {} --seed {seed}", shape.name());
        format!("rangekit gen {} {options}{}", S::NAME, if letters { " --letters" } else { "" })
    }

    fn draw_operations<S: Statement>(self, mut dice: Dice) -> impl Iterator<Item = S> {
        (0..self.operations).rev().map(move |left| {
            dice.roll(self.shape);
            let is_update = match self.shape {
                Shape::Updates => !dice.one_in(16),
                Shape::Queries => dice.one_in(16),
                Shape::Pile => left > self.operations / 64,
                _ => dice.one_in(2),
            };
            // The last operation is a query, or the updates before it would never show.
            if is_update && left > 0 { S::update(&mut dice) } else { S::query(&mut dice) }
        })
    }
}
