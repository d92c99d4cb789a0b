//! The command line. A subcommand's arguments are built only if it is chosen, to start sooner.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{Args, Command, FromArgMatches, Subcommand, ValueEnum};

use crate::problems::ALL;
use crate::stress::referee;
use crate::task::Task;
use crate::{check, generate, stress};

const INTRODUCTION: &str = "\
An input is a line `N Q`, a line of N integers, and Q operations, one a line.
Positions count from 1, and `L R` includes both ends.";

pub enum Request {
    Solve(Task, PathBuf),
    Tool(Tool),
    Referee(referee::Brief),
}

#[derive(Subcommand)]
#[command(version, about, defer = true)]
pub enum Tool {
    /// Write a random input, within the statement's limits unless --n or --q asks for more
    Gen {
        problem: Task,
        #[command(flatten)]
        options: generate::Options,
    },
    /// Hold inputs to the statement's limits, and to what scanf reads rightly
    Check {
        problem: Task,
        #[command(flatten)]
        options: check::Options,
    },
    /// Find a small input on which your program fails, and save it in the folder `test`
    Stress {
        problem: Task,
        #[command(flatten)]
        options: stress::Options,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
struct Source {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

/// The command line that users see.
pub fn command() -> Command {
    let solvers = ALL.iter().map(|task| {
        let solver = Command::new(task.name).about(task.about);
        solver.after_help(formats(&[*task])).defer(Source::augment_args)
    });
    let command = Command::new("rangekit").subcommand_required(true).arg_required_else_help(true);
    Tool::augment_subcommands(command.subcommands(solvers)).after_long_help(formats(ALL))
}

pub fn parse() -> Result<Request, clap::Error> {
    // Solving is short of time and memory, so its plain forms leave clap's pages untouched.
    let mut words = std::env::args_os().skip(1);
    if let (Some(name), file, None) = (words.next(), words.next(), words.next())
        && let Some(&task) = ALL.iter().find(|task| name == task.name)
        && file
            .as_ref()
            .is_none_or(|file| file.as_encoded_bytes().first().is_some_and(|&byte| byte != b'-'))
    {
        return Ok(Request::Solve(task, file.unwrap_or("-".into()).into()));
    }
    let referee = Command::new(referee::NAME).hide(true).defer(referee::Brief::augment_args);
    let matches = command().subcommand(referee).try_get_matches()?;
    let (name, arguments) = matches.subcommand().expect("a subcommand is required");
    if let Some(&task) = ALL.iter().find(|task| task.name == name) {
        return Ok(Request::Solve(task, Source::from_arg_matches(arguments)?.file));
    }
    if name == referee::NAME {
        return referee::Brief::from_arg_matches(arguments).map(Request::Referee);
    }
    match Tool::from_arg_matches(&matches)? {
        Tool::Stress { problem, options } if options.min_n > problem.max_len => {
            let message = format!("--min-n must be at most {}, the largest N", problem.max_len);
            Err(command().error(ErrorKind::ValueValidation, message))
        }
        tool => Ok(Request::Tool(tool)),
    }
}

/// The help on the input of each of `tasks`.
fn formats(tasks: &[Task]) -> String {
    tasks.iter().fold(INTRODUCTION.into(), |help, task| help + "\n\n" + &(task.format)())
}

impl ValueEnum for Task {
    fn value_variants<'a>() -> &'a [Self] {
        ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name))
    }
}
