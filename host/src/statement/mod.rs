//! What a problem says of itself, so that the subcommands need name none.

mod case;
mod dice;
mod parts;
mod shape;

use std::ops::RangeInclusive;

use rangekit_core::text::{Operation, Rule, Solvable};

pub use case::{Case, Writer};
pub use dice::Dice;
pub use parts::{Parts, Span};
pub use shape::Shape;

/// A problem as its judge states it. The enum of its operations implements this.
pub trait Statement: Operation<Kind: Solvable> + Clone + PartialEq {
    /// The subcommand that solves it.
    const NAME: &str;
    const ABOUT: &str;
    /// The lines of `--help` that explain the operations, and lead up to the sample.
    const HELP: &[&str];
    const SAMPLE: &str;

    /// The largest N. The least is 1.
    const MAX_LEN: usize;
    /// The largest Q. The least is 1.
    const MAX_OPERATIONS: u64;
    /// The limits of fields, by name, where they are tighter than the solver's.
    const FIELDS: &[(u8, RangeInclusive<i64>)];
    /// The limits of the numbers of an update.
    const AMOUNTS: RangeInclusive<i64>;
    /// The choices of a starting element.
    const CHOICES: RangeInclusive<i64>;

    /// The element that one of the `CHOICES` stands for.
    fn element(choice: i64) -> i64 {
        choice
    }

    /// Whether the statement allows a starting element.
    fn admit(element: i64) -> Result<(), Rule> {
        let (min, max) = Self::CHOICES.into_inner();
        if Self::CHOICES.contains(&element) { Ok(()) } else { Err(Rule::Between { min, max }) }
    }

    /// A random update. What it draws for a released shape must never change.
    fn update(dice: &mut Dice) -> Self;

    /// A random query. What it draws for a released shape must never change.
    fn query(dice: &mut Dice) -> Self;

    fn parts(&mut self) -> Parts<'_>;

    fn is_query(&self) -> bool {
        self.clone().parts().is_query
    }

    /// For shrinking: changes the last query of `edited`, which has as many elements as
    /// `original`, to ask what it asked there.
    fn follow(_original: &Case<Self>, _edited: &mut Case<Self>) {}
}
