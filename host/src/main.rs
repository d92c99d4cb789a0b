//! The `rangekit` command: its arguments and its exit status.

mod help;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use rangekit::{Failure, Input, Task};

#[derive(Parser)]
#[command(version, about, after_long_help = help::formats(&Task::ALL))]
enum Command {
    /// Add an arithmetic progression to a range; read an element
    #[command(after_help = help::formats(&[Task::Progression]))]
    Progression(Source),
    /// Turn and mirror a range of polygons; locate a vertex
    #[command(after_help = help::formats(&[Task::Polygons]))]
    Polygons(Source),
    /// Add to a range; count the elements at or above a threshold
    #[command(after_help = help::formats(&[Task::Heights]))]
    Heights(Source),
}

#[derive(Args)]
struct Source {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

fn main() -> ExitCode {
    match run(Command::parse(), &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head -1`.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            // Not `eprintln!`, which panics if standard error has gone too.
            writeln!(io::stderr(), "error: {failure}").ok();
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command, output: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Progression(source) => {
            rangekit::solve(Task::Progression, Input::open(&source.file)?, output)
        }
        Command::Polygons(source) => {
            rangekit::solve(Task::Polygons, Input::open(&source.file)?, output)
        }
        Command::Heights(source) => {
            rangekit::solve(Task::Heights, Input::open(&source.file)?, output)
        }
    }
}
