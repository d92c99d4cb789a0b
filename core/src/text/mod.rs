//! The three problems as text: a header `N Q`, an array, and Q operations.
//!
//! ```text
//! bytes -> tokens -> records -> operations -> structure -> answers -> bytes
//!          \_____________________ Parser _____________________/      Printer
//! \________________________________ Runner ________________________________/
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | run one line on a live structure, as from a serial port | [`run_line`] |
//! | push a whole input in chunks, and get each answer in a callback | [`Parser`] |
//! | solve a whole input from an `embedded-io` reader to a writer | [`Runner`] |
//! | read, apply or write one typed operation | [`Operation`], [`Printer`] |
//!
//! Tokens are parted by spaces, tabs, line ends, no-break and ideographic spaces, and Ctrl-Z. If Q
//! ends its line, the array and each operation must finish at a line end too, which catches a
//! missing or surplus number before it becomes a wrong answer. Otherwise layout is free.

mod batch;
mod bulk;
mod error;
mod grammar;
mod heights;
mod kernel;
mod lexer;
mod line;
mod operation;
mod parser;
mod polygons;
mod printer;
mod problem;
mod progression;
mod record;
mod runner;

pub use batch::Batch;
pub use error::{Fault, Field, InputError, Quote, Rule};
pub use heights::HeightsOperation;
pub use line::run_line;
pub use operation::{Operation, Solvable};
pub use parser::Parser;
pub use polygons::PolygonsOperation;
pub use printer::{PrintError, Printer};
pub use problem::Problem;
pub use progression::ProgressionOperation;
pub use record::{Form, Numbers, Outcome, Record, Rejection, Syntax};
pub use runner::{RunError, Runner, Until};
