//! Runs the real binary.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::Write;
use std::process::{Command, Stdio};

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
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || pipe.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn generate(arguments: &str) -> String {
    let (status, input, _) = run(&mut rangekit(&format!("gen {arguments}")), "");
    assert_eq!(status, 0);
    input
}
