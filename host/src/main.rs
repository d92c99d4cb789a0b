//! The `rangekit` command: runs what the arguments ask for, and sets the exit status.
//!
//! Each line uses only those under it.
//!
//! ```text
//! arguments                        the command line
//! problems                         one file a problem, and their list
//! task                             the subcommands, bound to one problem
//! stress, generate, check, solve   the subcommands, which name no problem
//! statement                        what a problem says of itself
//! input, output, memory, failure
//! ```

mod arguments;
mod check;
mod failure;
mod generate;
mod input;
mod memory;
mod output;
mod problems;
mod solve;
mod statement;
mod stress;
mod task;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Request, Tool};
use failure::Failure;
use input::Input;

fn main() -> ExitCode {
    match run() {
        Ok(status) => status,
        Err(failure) if failure.is_reader_gone() => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run() -> Result<ExitCode, Failure> {
    let output = &mut output::open()?;
    match arguments::parse() {
        Ok(Request::Solve(task, file)) => (task.solve)(Input::open(&file)?, output)?,
        Ok(Request::Tool(tool)) => return run_tool(tool, output),
        Ok(Request::Referee(brief)) => brief.carry_out(output)?,
        Err(error) if error.use_stderr() || output.is_terminal() => error.exit(),
        // `exit` would not notice a failure to write the help.
        Err(help) => output::write(output, help.to_string())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn run_tool(tool: Tool, output: &mut dyn Write) -> Result<ExitCode, Failure> {
    match tool {
        Tool::Gen { problem, options } => (problem.generate)(&options, output)?,
        Tool::Check { problem, options } => return Ok((problem.check)(&options)),
        Tool::Stress { problem, options } => return (problem.stress)(&options, output),
        Tool::Completions { shell } => {
            // Through a buffer, because `generate` panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments::command(), "rangekit", &mut script);
            output::write(output, script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
