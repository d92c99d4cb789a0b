//! The work behind the `rangekit` command. To use the structures, depend on `rangekit-core`.

mod case;
mod check;
mod failure;
mod generate;
mod input;
mod limits;
mod memory;
mod solve;
mod stress;
mod task;

pub use case::{Case, Operation};
pub use check::check;
pub use failure::Failure;
pub use generate::{Plan, Shape};
pub use input::Input;
pub use limits::Limits;
pub use solve::{MAX_LEN, solve};
pub use stress::{Program, Stress};
pub use task::Task;
