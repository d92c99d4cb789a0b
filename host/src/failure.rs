//! Why a command fails.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use rangekit_core::text::InputError;

/// A reason for exit status 1.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    /// The input can be solved, but `check` refuses the way that it is written.
    #[error("line {line}: {cause}")]
    Layout { line: u64, cause: String },
    #[error("{0:?}: {1}")]
    InFile(PathBuf, Box<Failure>),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("there is not enough memory for {0} elements")]
    Memory(usize),
    /// The operating system refused something else, which the text names.
    #[error("cannot {0}: {1}")]
    Cannot(String, io::Error),
}

impl Failure {
    /// Whether the reader of the output has all that it wants, as with `| head -1`.
    pub fn is_reader_gone(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == ErrorKind::BrokenPipe)
    }

    pub fn report(&self) -> ExitCode {
        // Not `eprintln!`, which panics if standard error has gone too.
        writeln!(io::stderr(), "error: {self}").ok();
        ExitCode::FAILURE
    }
}
