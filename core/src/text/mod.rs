//! The three problems as text: a header `N Q`, an array, and Q operations.
//!
//! ```text
//! bytes -> tokens -> records -> Problem -> answers -> bytes
//!          \_______ Parser _______/
//! \____________________ Runner ______________________/
//! ```
//!
//! [`Parser`] is pushed chunks of any size and calls back with each answer. [`Runner`] drives it
//! from an `embedded-io` reader to a writer. Each structure is a [`Problem`].
//!
//! Tokens are parted by spaces, tabs, line ends, no-break and ideographic spaces, and Ctrl-Z. If Q
//! ends its line, the array and each operation must finish at a line end too, which catches a
//! missing or surplus number before it becomes a wrong answer. Otherwise layout is free.

mod error;
mod grammar;
mod heights;
mod lexer;
mod parser;
mod polygons;
mod problem;
mod progression;
mod runner;
mod tokens;

pub use error::{Fault, Field, InputError, Quote, Rule};
pub use parser::Parser;
pub use problem::{Form, Problem, Record, Rejection, Syntax};
pub use runner::{RunError, Runner, Until};
pub(crate) use tokens::Tokens;
