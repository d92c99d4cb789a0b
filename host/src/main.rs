//! The `rangekit` command: runs what the arguments ask for, and sets the exit status.

mod arguments;
mod help;
mod output;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use arguments::{Command, Source};
use clap::{CommandFactory, Parser};
use rangekit::{Failure, Input, Limits, Plan, Program, Stress, Task};

fn main() -> ExitCode {
    match output::open().and_then(|mut output| run(Command::parse(), &mut output)) {
        Ok(status) => status,
        // The reader has all that it wants, as with `| head -1`.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            // Not `eprintln!`, which panics if standard error has gone too.
            writeln!(io::stderr(), "error: {failure}").ok();
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command, output: &mut dyn Write) -> Result<ExitCode, Failure> {
    let mut solve =
        |task, source: Source| rangekit::solve(task, Input::open(&source.file)?, output);
    match command {
        Command::Progression(source) => solve(Task::Progression, source)?,
        Command::Polygons(source) => solve(Task::Polygons, source)?,
        Command::Heights(source) => solve(Task::Heights, source)?,
        Command::Gen { problem, n, q, seed, shape, letters } => {
            let full = Limits::of(problem);
            Plan::new(problem, n.unwrap_or(full.len), q.unwrap_or(full.operations), shape, seed)
                .write(letters, output)?;
        }
        Command::Check { problem, source } => rangekit::check(problem, Input::open(&source.file)?)?,
        Command::Stress { problem, letters, timeout, mut command } => {
            let program = Program::new(command.remove(0), command, timeout)?;
            if !(Stress { task: problem, letters, program }).run(output)? {
                return Ok(ExitCode::FAILURE);
            }
        }
        Command::Completions { shell } => {
            // Through a buffer, because `generate` panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "rangekit", &mut script);
            output.write_all(&script).map_err(Failure::Output)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
