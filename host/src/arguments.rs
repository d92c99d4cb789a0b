//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum, ValueHint, value_parser};
use rangekit::{MAX_LEN, Shape, Task};

use crate::help;

#[derive(Parser)]
#[command(name = "rangekit", version, about, after_long_help = help::formats(Task::value_variants()))]
pub enum Command {
    /// Add an arithmetic progression to a range; read an element
    #[command(after_help = help::formats(&[Task::Progression]))]
    Progression(Source),
    /// Turn and mirror a range of polygons; locate a vertex
    #[command(after_help = help::formats(&[Task::Polygons]))]
    Polygons(Source),
    /// Add to a range; count the elements at or above a threshold
    #[command(after_help = help::formats(&[Task::Heights]))]
    Heights(Source),
    /// Write a random input, within the statement's limits unless --n or --q asks for more
    Gen {
        problem: Task,
        /// The number of elements [default: the statement's largest]
        #[arg(long, value_parser = value_parser!(i64).range(1..=MAX_LEN as i64))]
        n: Option<i64>,
        /// The number of operations [default: the statement's largest]
        #[arg(long, value_parser = value_parser!(i64).range(1..))]
        q: Option<i64>,
        /// One seed gives the same input on every platform
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// What the input dwells on
        #[arg(long, default_value = "random")]
        shape: Shape,
        /// Write the operations of heights as M and A
        #[arg(long)]
        letters: bool,
    },
    /// Hold an input to the statement's limits
    Check {
        problem: Task,
        #[command(flatten)]
        source: Source,
    },
    /// Find a small input on which your program fails, and save it in the folder `test`
    Stress {
        problem: Task,
        /// Write the operations of heights as M and A
        #[arg(long)]
        letters: bool,
        /// The time limit of one run
        #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
        timeout: Duration,
        /// Your program and its arguments. It reads standard input, and is run with no shell
        #[arg(last = true, required = true, value_hint = ValueHint::CommandName)]
        command: Vec<OsString>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Source {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("must be a number of seconds above 0, such as 2 or 0.5")
}
