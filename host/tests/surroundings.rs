//! The command with little memory, an output that fails, or a terminal for its input.

#![cfg(target_os = "linux")]

mod common;

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use common::{Outcome, PROBLEMS, rangekit, run, shell, wait_until};

const WRITERS: [&str; 7] = [
    "heights samples/heights.in",
    "gen heights",
    "stress heights --min-n 1000000 -- \"$0\" heights",
    "completions zsh",
    "--help",
    "gen --help",
    "--version",
];

fn within(kibibytes: u32, script: &str, input: &str) -> Outcome {
    run(&mut shell(&format!("ulimit -v {kibibytes} && {script}")), input)
}

#[test]
fn an_output_that_takes_nothing_is_an_error() {
    for arguments in WRITERS {
        for redirection in ["1</dev/null", ">/dev/full"] {
            let script = format!("\"$0\" {arguments} {redirection}");
            let (status, _, message) = run(&mut shell(&script), "");
            assert_eq!(status, 1, "{script}");
            assert!(message.starts_with("error: cannot write the output: "), "{script}: {message}");
        }
    }
}

#[test]
fn a_lack_of_memory_is_an_error() {
    let message =
        "error: line 1: N is 20000000, but there is not enough memory for so many elements\n";
    for problem in PROBLEMS {
        let outcome = within(65536, &format!("\"$0\" {problem}"), "20000000 1\n");
        assert_eq!(outcome, (1, String::new(), message.into()));
    }
}

#[test]
fn no_subcommand_aborts_for_lack_of_memory() {
    let starts = |&limit: &u32| within(limit, "\"$0\" heights samples/heights.in", "").0 == 0;
    let least = (4000..65536).step_by(1000).find(starts).unwrap();
    let folder = tempfile::TempDir::new().unwrap();
    let input = common::generate("heights");
    for arguments in [
        "heights",
        "check heights",
        "gen heights",
        "gen heights --set set",
        "stress heights --min-n 1000000 -- true",
    ] {
        let script = format!("cd {:?} && \"$0\" {arguments}", folder.path());
        let (status, _, message) = within(least + 1000, &script, &input);
        assert!(status == 1 && message.contains("not enough memory"), "{arguments}: {message}");
    }
}

#[test]
fn memory_does_not_grow_with_the_operations() {
    let script =
        "{ echo 1 20000000; echo 7777; yes 2 1 | head -20000000; } | \"$0\" progression | wc -c";
    assert_eq!(within(65536, script, ""), (0, "100000000\n".into(), String::new()));
}

#[test]
fn a_terminal_is_not_kept_waiting() {
    for (typed, status, answers, message) in [
        ("\x04", 1, "", "error: line 1: the input ends where N should be\n"),
        ("1\n\x04", 1, "", "error: line 2: the input ends where Q should be\n"),
        ("x\n", 1, "", "error: line 1: N is \"x\", but must be an integer, in plain digits\n"),
        ("1 1\n7\n2 1\n", 0, "7\n", ""),
    ] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut command = rangekit("progression");
        command.stdin(terminal.slave).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut keyboard = File::from(terminal.master);
        keyboard.write_all(typed.as_bytes()).unwrap();
        wait_until(&format!("it ends after {typed:?}"), || child.try_wait().unwrap().is_some());
        assert_eq!(common::outcome(child), (status, answers.into(), message.into()));
    }
}
