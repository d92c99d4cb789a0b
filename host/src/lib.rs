//! The work behind the `rangekit` command. To use the structures, depend on `rangekit-core`.

mod failure;
mod input;
mod memory;
mod solve;
mod task;

pub use failure::Failure;
pub use input::Input;
pub use solve::solve;
pub use task::Task;
