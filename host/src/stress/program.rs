//! The user's program, its limits, and what became of one run.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueHint, value_parser};
use serde::{Deserialize, Serialize};

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Args)]
#[group(skip)]
pub struct Program {
    /// The limit on the CPU time of one run
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    pub timeout: Duration,
    /// The limit on the peak memory of one run
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    pub memory: u32,
    /// Your program and its arguments. It reads standard input, and is run with no shell
    #[arg(last = true, required = true, value_hint = ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

impl Program {
    /// The CPU time by which a time-out is beyond doubt, so that it will happen again.
    pub fn clear_timeout(&self) -> Duration {
        self.timeout.saturating_add(self.timeout / 2)
    }

    /// The limit by the clock. It is loose, so that a busy machine fails no right program.
    pub fn patience(&self) -> Duration {
        self.timeout.saturating_mul(4).saturating_add(Duration::from_secs(2))
    }

    pub fn memory_bytes(&self) -> u64 {
        u64::from(self.memory) * MEGABYTE
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("must be a number of seconds above 0, such as 2 or 0.5")
}

#[derive(Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// With the exit status or the signal, in words.
    Crash(String),
    /// It was stopped by the clock.
    Hang,
    Flood,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub clock_time: Duration,
    pub cpu_time: Duration,
    /// In bytes, where the system tells.
    pub peak_memory: Option<u64>,
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub log: Vec<u8>,
}
