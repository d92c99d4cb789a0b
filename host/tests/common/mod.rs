//! Runs the real binary.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const RANGEKIT: &str = env!("CARGO_BIN_EXE_rangekit");
pub const PROBLEMS: [&str; 3] = ["progression", "polygons", "heights"];

/// The exit status, standard output and standard error.
pub type Outcome = (i32, String, String);

pub fn rangekit(arguments: &str) -> Command {
    let mut command = Command::new(RANGEKIT);
    command.args(arguments.split_whitespace());
    command
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || pipe.write_all(input).ok());
        outcome(child)
    })
}

/// Waits for `child`. Death by a signal is status -1.
pub fn outcome(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap_or(-1), text(output.stdout), text(output.stderr))
}

/// A shell script, in which `$0` is the command.
pub fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, RANGEKIT]);
    command
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn generate(arguments: &str) -> String {
    let (status, input, _) = run(&mut rangekit(&format!("gen {arguments}")), "");
    assert_eq!(status, 0);
    input
}
