//! The three problems, as the command line names them.

use clap::ValueEnum;

/// One of the three problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Task {
    /// Add an arithmetic progression to a range; read an element
    Progression,
    /// Turn and mirror a range of polygons; locate a vertex
    Polygons,
    /// Add to a range; count the elements at or above a threshold
    Heights,
}

impl Task {
    /// Every problem.
    pub const ALL: [Self; 3] = [Self::Progression, Self::Polygons, Self::Heights];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Progression => "progression",
            Self::Polygons => "polygons",
            Self::Heights => "heights",
        }
    }
}
