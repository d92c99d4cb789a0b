//! `stress`, against programs that are right, wrong and rude.

mod common;

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use common::{RANGEKIT, rangekit, run};
use tempfile::TempDir;

/// Cargo does not tell a test where examples are, nor always build them.
static FAULTY: LazyLock<&str> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/faulty");
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", "examples/faulty.rs", "-o", path])
            .status()
            .unwrap()
            .success()
    );
    path
});

/// The exit status and the report.
fn stress(folder: &TempDir, options: &str, command: &[&str]) -> (i32, String) {
    let (status, report, message) =
        run(rangekit(&format!("stress {options} --")).args(command).current_dir(folder), "");
    (status, report + &message)
}

/// Checks that `bug` is caught with `verdict` and saved as a valid case. Returns its N and Q.
fn catch(bug: &str, verdict: &str) -> (usize, usize) {
    let (folder, problem) = (TempDir::new().unwrap(), bug.split('-').next().unwrap());
    // A busy machine must not turn another verdict into a time-out.
    let timeout = if verdict == "timed out" { 1 } else { 60 };
    let (status, report) =
        stress(&folder, &format!("{problem} --timeout {timeout}"), &[&FAULTY, bug]);
    assert!(status == 1 && report.contains(verdict), "{report}");

    let saved = |extension| {
        fs::read_to_string(folder.path().join(format!("test/{problem}-1.{extension}"))).unwrap()
    };
    assert_eq!(run(&mut rangekit(&format!("check {problem}")), saved("in")).0, 0);
    assert_eq!(run(&mut rangekit(problem), saved("in")).1, saved("out"));
    let header: Vec<_> =
        saved("in").split_whitespace().take(2).map(|token| token.parse().unwrap()).collect();
    (header[0], header[1])
}

#[test]
fn bugs_that_a_small_input_shows_are_shrunk() {
    for (bug, verdict, most_elements, most_operations) in [
        ("progression-past-end", "crashed", 1, 1),
        ("polygons-overflow", "Wrong answer", 1, 10),
        ("polygons-parity", "Wrong answer", 1, 2),
        ("polygons-order", "Wrong answer", 2, 3),
        ("heights-strict", "Wrong answer", 1, 1),
        ("heights-last-block", "Wrong answer", 7, 1),
    ] {
        let (elements, operations) = catch(bug, verdict);
        assert!(
            elements <= most_elements && operations <= most_operations,
            "{bug}: {elements} {operations}"
        );
    }
}

#[test]
fn an_overflow_that_needs_a_long_array_is_found() {
    let (elements, operations) = catch("progression-overflow", "Wrong answer");
    assert!(200 * elements * operations >= 1 << 31);
}

#[test]
fn slow_updates_time_out() {
    assert!(catch("progression-slow", "timed out").0 > 1000);
}

#[test]
fn right_solutions_pass() {
    let folder = TempDir::new().unwrap();
    for (options, command) in [
        ("progression", [&FAULTY, "progression-none"]),
        ("polygons", [&FAULTY, "polygons-none"]),
        ("heights --letters", [RANGEKIT, "heights"]),
    ] {
        let (status, report) = stress(&folder, &format!("{options} --timeout 60"), &command);
        assert!(
            status == 0 && report.contains("Passed 296 inputs") && report.contains("slowest run"),
            "{report}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_report_shows_the_case_and_no_file_is_overwritten() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("test")).unwrap();
    fs::write(folder.path().join("test/heights-1.out"), "mine").unwrap();
    let report = stress(&folder, "heights --timeout 60", &[&FAULTY, "heights-strict"]).1;
    assert!(
        report.contains("Wrong answer to query 1, on line 3: 2 1 1 ")
            && report.contains("expected: 1\n  printed:  0\n"),
        "{report}"
    );
    assert!(report.contains("heights-2.in"));
    assert_eq!(fs::read_to_string(folder.path().join("test/heights-1.out")).unwrap(), "mine");
}

#[test]
fn a_command_is_never_given_to_a_shell() {
    let (status, report) = stress(&TempDir::new().unwrap(), "heights", &["echo 1; echo 2"]);
    assert!(
        status == 1 && report.starts_with("error: cannot run \"echo 1; echo 2\": "),
        "{report}"
    );
}

#[cfg(target_os = "linux")]
mod rude {
    use std::time::Duration;

    use super::*;

    /// Hangs, beside a child of its own whose process number it adds to a file.
    const HANG: [&str; 3] = ["sh", "-c", "sleep 600 & echo $! >>children; wait"];

    fn wait_until(what: &str, holds: impl Fn() -> bool) {
        assert!(
            (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1),
            "{what}"
        );
    }

    fn children(folder: &TempDir) -> Vec<String> {
        fs::read_to_string(folder.path().join("children"))
            .unwrap_or_default()
            .lines()
            .map(Into::into)
            .collect()
    }

    fn assert_none_left(folder: &TempDir) {
        let is_gone = |child: &String| {
            fs::read_to_string(format!("/proc/{child}/stat"))
                .ok()
                .is_none_or(|stat| stat.contains(") Z"))
        };
        assert!(!children(folder).is_empty());
        wait_until("every child is gone", || children(folder).iter().all(is_gone));
    }

    #[test]
    fn floods_and_silence_are_failures() {
        for (command, verdict) in [
            (&["yes"][..], "flooded"),
            (&["true"], "printed:  nothing"),
            (&["printf", "\\033[2J"], "\\u{1b}[2J"),
        ] {
            let (status, report) =
                stress(&TempDir::new().unwrap(), "polygons --timeout 60", command);
            assert!(status == 1 && report.contains(verdict), "{report}");
        }
    }

    #[test]
    fn a_hang_leaves_no_child_behind() {
        let folder = TempDir::new().unwrap();
        assert!(stress(&folder, "polygons --timeout 0.5", &HANG).1.contains("timed out"));
        assert_none_left(&folder);
    }

    #[test]
    fn an_interruption_leaves_no_child_behind() {
        let folder = TempDir::new().unwrap();
        let mut command = rangekit("stress polygons --timeout 600 --");
        let mut hunt = command
            .args(HANG)
            .current_dir(&folder)
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the program starts", || !children(&folder).is_empty());
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&hunt),
            rustix::process::Signal::TERM,
        )
        .unwrap();
        assert_eq!(hunt.wait().unwrap().code(), Some(1));
        assert_none_left(&folder);
    }
}
