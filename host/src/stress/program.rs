//! Runs the user's program once, and leaves nothing of it behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::Failure;

/// What a program may print beyond twice the right answers, and what it may log.
const SPARE_OUTPUT: u64 = 1 << 20;
const MAX_LOG: u64 = 256 << 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A command, run directly, with no shell.
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    timeout: Duration,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub output: Vec<u8>,
    /// The end of what it wrote to standard error.
    pub log: Vec<u8>,
}

impl Program {
    /// A program that gets `timeout` for each run. From now on, Ctrl-C stops it before it stops us.
    pub fn new(
        name: OsString,
        arguments: Vec<OsString>,
        timeout: Duration,
    ) -> Result<Self, Failure> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))
            .map_err(|error| Failure::Cannot("catch Ctrl-C".into(), io::Error::other(error)))?;
        Ok(Self { name, arguments, timeout })
    }

    pub(super) fn run(&self, input: &[u8], expected_len: usize) -> Result<Run, Failure> {
        // Files rather than pipes: as on a judge, and neither side can block the other.
        let files = scratch_files(input)
            .map_err(|error| Failure::Cannot("write a temporary file".into(), error))?;
        let max_output = 2 * expected_len as u64 + SPARE_OUTPUT;
        self.run_on(files, max_output)
            .map_err(|error| Failure::Cannot(format!("run {:?}", self.name), error))
    }

    fn run_on(&self, [input, output, log]: [File; 3], max_output: u64) -> io::Result<Run> {
        let mut command = Command::new(&self.name);
        command
            .args(&self.arguments)
            .stdin(input)
            .stdout(output.try_clone()?)
            .stderr(log.try_clone()?);
        let mut family = Family::spawn(command)?;
        let start = Instant::now();
        let ending = loop {
            let status = family.0.try_wait()?;
            if INTERRUPTED.load(Relaxed) {
                return Err(io::Error::new(io::ErrorKind::Interrupted, "interrupted"));
            } else if output.metadata()?.len() > max_output || log.metadata()?.len() > MAX_LOG {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if start.elapsed() > self.timeout {
                break Ending::TimedOut;
            }
            thread::sleep(Duration::from_micros(250));
        };
        let time = start.elapsed();
        drop(family);
        Ok(Run { ending, time, output: tail(output, max_output)?, log: tail(log, 1000)? })
    }
}

/// Standard input, output and error.
fn scratch_files(input: &[u8]) -> io::Result<[File; 3]> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok([file, tempfile::tempfile()?, tempfile::tempfile()?])
}

fn tail(mut file: File, limit: u64) -> io::Result<Vec<u8>> {
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(limit)))?;
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A child and, on Unix, the process group of all that it starts. Dropping it kills them.
struct Family(Child);

impl Family {
    fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill.
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
