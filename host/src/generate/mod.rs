//! Writes random inputs.

pub mod ladder;
mod plan;
mod set;

use std::io::Write;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueHint, value_parser};

use crate::Failure;
use crate::solve::MAX_LEN;
use crate::statement::{Shape, Statement};
pub use plan::Plan;
pub use set::{create, is_free, pair};

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// The number of elements [default: the statement's largest]
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_LEN as u64))]
    n: Option<usize>,
    /// The number of operations [default: the statement's largest]
    #[arg(long, value_parser = value_parser!(u64).range(1..=i64::MAX as u64))]
    q: Option<u64>,
    /// One seed gives the same input on every platform
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// What the input dwells on
    #[arg(long, default_value = "random")]
    shape: Shape,
    /// Write the operations as letters, where they have them
    #[arg(long)]
    letters: bool,
    /// Write a test set there: pairs of .in and .out files, from tiny to the largest
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["n", "q", "shape"])]
    set: Option<PathBuf>,
}

pub fn run<S: Statement>(options: &Options, output: &mut dyn Write) -> Result<(), Failure> {
    if let Some(folder) = &options.set {
        return set::write::<S>(folder, options.seed, options.letters);
    }
    let plan = Plan {
        len: options.n.unwrap_or(S::MAX_LEN),
        operations: options.q.unwrap_or(S::MAX_OPERATIONS),
        shape: options.shape,
        seed: options.seed,
    };
    plan.write::<S>(options.letters, output)
}
