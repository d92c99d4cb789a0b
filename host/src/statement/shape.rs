//! The shapes of input that break real solutions.

use clap::ValueEnum;

/// What an input dwells on.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Shape {
    /// Ranges and numbers drawn evenly
    Random,
    /// Ranges of one element
    Points,
    /// Ranges over the whole array
    Whole,
    /// Ranges that end at N
    Tail,
    /// Ranges that start and end at the edges of likely blocks
    Edges,
    /// The largest numbers on long ranges, so that sums pass 32 bits
    Extreme,
    /// Few distinct elements, and thresholds equal to one
    Ties,
    /// Any of those above, operation by operation
    Mixed,
    /// Numbers and ranges of every magnitude that the statement allows
    Spread,
    /// Few queries
    Updates,
    /// Few updates
    Queries,
    /// The largest updates on nearly the whole array, and then a few queries
    Pile,
}

impl Shape {
    /// What `Mixed` draws from. Its bytes are released, so this list is closed.
    pub const MIXED: [Self; 7] = [
        Self::Random,
        Self::Points,
        Self::Whole,
        Self::Tail,
        Self::Edges,
        Self::Extreme,
        Self::Ties,
    ];

    pub fn name(self) -> String {
        self.to_possible_value().expect("no shape is hidden").get_name().into()
    }
}
