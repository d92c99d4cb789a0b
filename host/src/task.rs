//! The subcommands, bound to a problem that is chosen at run time.

use std::io::Write;
use std::process::ExitCode;

use crate::statement::Statement;
use crate::{Failure, Input, check, generate, solve, stress};

#[derive(Clone, Copy)]
pub struct Task {
    pub name: &'static str,
    pub about: &'static str,
    pub max_len: usize,
    pub format: fn() -> String,
    pub solve: fn(Input<'_>, &mut dyn Write) -> Result<(), Failure>,
    pub generate: fn(&generate::Options, &mut dyn Write) -> Result<(), Failure>,
    pub check: fn(&check::Options) -> ExitCode,
    pub stress: fn(&stress::Options, &mut dyn Write) -> Result<ExitCode, Failure>,
}

impl Task {
    pub const fn of<S: Statement>() -> Self {
        Self {
            name: S::NAME,
            about: S::ABOUT,
            max_len: S::MAX_LEN,
            format: format::<S>,
            solve: solve::run::<S>,
            generate: generate::run::<S>,
            check: check::run::<S>,
            stress: stress::run::<S>,
        }
    }
}

/// The operations and the sample, as `--help` shows them.
fn format<S: Statement>() -> String {
    let operations = S::HELP.join("\n  ");
    let sample = S::SAMPLE.trim_end().replace('\n', "\n    ");
    format!("{}:\n  {operations}\n    {sample}", S::NAME)
}
