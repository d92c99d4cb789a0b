//! What a problem says of itself, so that the subcommands need name none.

mod case;
mod dice;
mod shape;

use std::ops::{Range, RangeInclusive};

use rangekit_core::text::{Operation, Rule, Solvable};

pub use case::{Case, Writer};
pub use dice::Dice;
pub use shape::Shape;

/// The structure that solves the problem of `S`.
pub type KindOf<S> = <<S as Statement>::Operation as Operation>::Kind;

/// The part of the array that an operation is about.
pub enum Span<'a> {
    Range(&'a mut Range<usize>),
    Index(&'a mut usize),
}

/// A problem as its judge states it. The type is only a name.
pub trait Statement: Clone + PartialEq {
    type Operation: Operation<Kind: Solvable> + Clone + PartialEq;

    /// The subcommand that solves it.
    const NAME: &str;
    const ABOUT: &str;
    /// The lines of `--help` that explain the operations.
    const HELP: &[&str];
    const SAMPLE: &str;
    /// The answers to the sample, as part of a sentence.
    const ANSWERS: &str;

    /// The largest N. The least is 1.
    const MAX_LEN: usize;
    /// The largest Q. The least is 1.
    const MAX_OPERATIONS: u64;
    /// The limits of fields, by name, where they are tighter than the solver's.
    const FIELDS: &[(u8, RangeInclusive<i64>)];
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
    fn update(dice: &mut Dice) -> Self::Operation;

    /// A random query. What it draws for a released shape must never change.
    fn query(dice: &mut Dice) -> Self::Operation;

    fn is_query(operation: &Self::Operation) -> bool;

    fn span(operation: &mut Self::Operation) -> Span<'_>;

    /// For shrinking: `operation` with one number made simpler, in each way that is worth a try.
    fn simpler(operation: &Self::Operation) -> Vec<Self::Operation>;

    /// For shrinking: makes an update do as much as the statement allows, so that fewer will do.
    fn enlarge(operation: &mut Self::Operation);

    /// For shrinking: makes `operation` do the work of `other` too, on its own range, if it can.
    fn absorb(operation: &mut Self::Operation, other: &Self::Operation);

    /// For shrinking: changes the last query of `edited`, which has as many elements as
    /// `original`, to ask what it asked there.
    fn follow(_original: &Case<Self>, _edited: &mut Case<Self>) {}
}

/// The small numbers that are nearer to zero than `number`.
pub fn simpler_than(number: i64) -> impl Iterator<Item = i64> {
    0..number.abs().min(4)
}
