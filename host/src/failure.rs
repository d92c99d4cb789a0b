//! Why a command fails.

use std::io;

use rangekit_core::text::InputError;

/// A reason for exit status 1.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The input is bad.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Standard output failed.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    /// The operating system refused something else, which the text names.
    #[error("cannot {0}: {1}")]
    Cannot(String, io::Error),
}
