//! The three problems, as the command line names them.

use clap::ValueEnum;
use rangekit_core::text::{Form, Syntax};

use crate::Operation;

/// One of the three problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[expect(missing_docs, reason = "the subcommands of the same names describe them")]
pub enum Task {
    Progression,
    Polygons,
    Heights,
}

impl Task {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Progression => "progression",
            Self::Polygons => "polygons",
            Self::Heights => "heights",
        }
    }

    pub(crate) fn syntax(self) -> &'static Syntax {
        match self {
            Self::Progression => &Syntax::PROGRESSION,
            Self::Polygons => &Syntax::POLYGONS,
            Self::Heights => &Syntax::HEIGHTS,
        }
    }

    /// How `operation`, which has a known code, is written.
    pub(crate) fn form(self, operation: &Operation) -> &'static Form {
        &self.syntax().forms[operation[0] as usize - 1]
    }

    /// How many fields of `operation` are positions. They come first.
    pub(crate) fn positions(self, operation: &Operation) -> usize {
        if self.form(operation).fields.starts_with(b"LR") { 2 } else { 1 }
    }

    /// Whether `operation` prints an answer. In each problem, the last code does.
    pub(crate) fn is_query(self, operation: &Operation) -> bool {
        operation[0] as usize == self.syntax().forms.len()
    }
}
