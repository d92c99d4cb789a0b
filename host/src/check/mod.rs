//! Holds inputs to their statement's limits, and to the layout that solutions expect.

mod layout;
mod limits;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use crate::statement::Statement;
use crate::{Failure, Input};
use layout::Layout;
pub use limits::within_limits;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Also demand the exact layout: single spaces, LF after every line, no needless sign or zero,
    /// and one spelling of the operations
    #[arg(long)]
    strict: bool,
    /// The inputs, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

/// Reports the first breach in each file.
pub fn run<S: Statement>(options: &Options) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in &options.files {
        status = match first_breach::<S>(path, options.strict) {
            Ok(()) => status,
            Err(breach @ (Failure::Input(_) | Failure::Layout { .. }))
                if path != Path::new("-") =>
            {
                Failure::InFile(path.clone(), breach.into()).report()
            }
            Err(failure) => failure.report(),
        };
    }
    status
}

fn first_breach<S: Statement>(path: &Path, strict: bool) -> Result<(), Failure> {
    let mut layout = Layout::new(S::SYNTAX, strict);
    match within_limits::<S>(Input::open(path)?.copied_to(&mut layout)) {
        Ok(()) => layout.finish(),
        Err(Failure::Input(error)) => layout.up_to(error.line).and(Err(error.into())),
        Err(failure) => Err(failure),
    }
}
