//! Runs the user's program once, from a small process that stands between it and the hunt.
//!
//! A child inherits its parent's peak memory, so it must not be the hunt's own. The referee also
//! takes the limits that the program is to inherit, and kills the program when the hunt has gone.
//! So the hunt catches no signal: each does to it what it does to any command.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use clap::Args;

use super::program::{Ending, MEGABYTE, Program, Run};
use super::system;
use crate::{Failure, output};

/// The hidden subcommand.
pub const NAME: &str = "__referee";

const MAX_LOG: u64 = 256 * MEGABYTE;
/// Enough for a sanitizer's report.
const KEPT_LOG: u64 = 64 << 10;

/// What the referee sends back: the run, or why there was none.
type Reply = Result<Run, String>;

/// Has a referee run `program` on `input`, whose answers take `expected_len` bytes. Also tells
/// whether the program read any of it.
pub fn run(program: &Program, input: &[u8], expected_len: usize) -> Result<(Run, bool), Failure> {
    let mut input = scratch_file(input)
        .map_err(|error| Failure::Cannot("write a temporary file".into(), error))?;
    ask(program, &input, 2 * expected_len as u64 + MEGABYTE)
        .and_then(|run| Ok((run, input.stream_position()? > 0)))
        .map_err(|error| Failure::Cannot(format!("run {:?}", program.command[0]), error))
}

/// A file rather than a pipe: as on a judge, and neither side can block the other.
fn scratch_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

fn ask(program: &Program, input: &File, max_output: u64) -> io::Result<Run> {
    let mut referee = Command::new(env::current_exe()?);
    referee
        .args([NAME, &process::id().to_string(), &max_output.to_string()])
        .arg(format!("--timeout={}", program.timeout.as_secs_f64()))
        .arg(format!("--memory={}", program.memory))
        .arg("--")
        .args(&program.command)
        .stdin(input.try_clone()?);
    let sent = system::in_own_group(&mut referee).output()?;
    let reply: Reply = postcard::from_bytes(&sent.stdout)
        .unwrap_or_else(|_| Err(format!("the process that watched it ended ({})", sent.status)));
    reply.map_err(io::Error::other)
}

/// The referee's arguments. Its standard input is the program's.
#[derive(Args)]
pub struct Brief {
    hunt_id: u32,
    max_output: u64,
    #[command(flatten)]
    program: Program,
}

impl Brief {
    pub fn carry_out(&self, output: &mut dyn Write) -> Result<(), Failure> {
        let reply: Reply = self.watch().map_err(|error| error.to_string());
        output::write(output, postcard::to_stdvec(&reply).expect("a vector takes every write"))
    }

    fn watch(&self) -> io::Result<Run> {
        let output = tempfile::tempfile()?;
        let log = tempfile::tempfile()?;
        let mut command = Command::new(&self.program.command[0]);
        command
            .args(&self.program.command[1..])
            .stdout(output.try_clone()?)
            .stderr(log.try_clone()?);
        system::limit(self.program.clear_timeout(), self.program.memory_bytes())?;
        let mut family = Family(system::in_own_group(&mut command).spawn()?);
        let start = Instant::now();
        let ending = loop {
            let status = family.0.try_wait()?;
            if output.metadata()?.len() > self.max_output || log.metadata()?.len() > MAX_LOG {
                break Ending::Flood;
            }
            match status {
                Some(status) if status.success() => break Ending::Success,
                Some(status) => break Ending::Crash(status.to_string()),
                None if start.elapsed() > self.program.patience() => break Ending::Hang,
                None if !system::is_parent(self.hunt_id) => break Ending::Hang,
                None => thread::sleep((start.elapsed() / 32).min(Duration::from_millis(10))),
            }
        };
        let clock_time = start.elapsed();
        drop(family);
        let usage = system::usage()?;
        Ok(Run {
            ending,
            clock_time,
            cpu_time: usage.map_or(clock_time, |(cpu_time, _)| cpu_time),
            peak_memory: usage.map(|(_, peak_memory)| peak_memory),
            output: tail(output, self.max_output)?,
            log: tail(log, KEPT_LOG)?,
        })
    }
}

fn tail(mut file: File, limit: u64) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(limit)))?;
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A child and all that it starts. Dropping it kills them.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        system::kill_group(&self.0);
        // These fail only if there is nothing left to kill.
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
