//! Programs that flood, hang or crash loudly, and hunts that are cut short.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::Hunt;
use crate::common::{RANGEKIT, outcome, wait_until};

/// Hangs, beside a child of its own whose process number it adds to a file.
const HANG: [&str; 3] = ["sh", "-c", "sleep 600 & echo $! >>children; wait"];

fn children(folder: &TempDir) -> Vec<String> {
    let list = fs::read_to_string(folder.path().join("children")).unwrap_or_default();
    list.lines().map(Into::into).collect()
}

fn assert_none_left(folder: &TempDir) {
    let is_gone = |child: &String| {
        let stat = fs::read_to_string(format!("/proc/{child}/stat"));
        stat.ok().is_none_or(|stat| stat.contains(") Z"))
    };
    assert!(!children(folder).is_empty());
    wait_until("every child is gone", || children(folder).iter().all(is_gone));
}

/// Starts a hunt as a shell starts a job, and then sends the job `signal`, as a terminal does.
fn signalled(folder: &TempDir, wrapper: &[&str], program: &[&str], signal: Signal) -> Child {
    let mut job = Command::new("env");
    // Whatever runs the tests may have had some signals ignored.
    job.arg("--default-signal").args(wrapper);
    job.args([RANGEKIT, "stress", "polygons", "--timeout", "600", "--"]).args(program);
    job.current_dir(folder).process_group(0);
    let hunt =
        job.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the program starts", || !children(folder).is_empty());
    killpg(Pid::from_raw(hunt.id().cast_signed()), signal).unwrap();
    hunt
}

#[test]
fn floods_and_silence_are_failures() {
    Hunt::new("polygons", &["yes"]).expect(1, &["flooded"]);
    Hunt::new("polygons", &["true"]).expect(1, &["printed:  nothing"]);
    Hunt::new("polygons", &["printf", "\\033[2J"]).expect(1, &["\\u{1b}[2J"]);
}

#[test]
fn a_hang_leaves_no_child_behind() {
    let phrases = ["timed out: it had not ended after", "The time for shrinking ran out"];
    let hunt = Hunt::new("polygons --timeout 0.2 --min-n 100", &HANG).expect(1, &phrases);
    assert_none_left(&hunt.folder);
}

#[test]
fn a_signal_ends_the_hunt_in_silence_and_leaves_no_child_behind() {
    use Signal::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
    for signal in [SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGKILL] {
        let folder = TempDir::new().unwrap();
        let ending = signalled(&folder, &[], &HANG, signal).wait_with_output().unwrap();
        assert_eq!(ending.status.signal(), Some(signal as i32));
        assert!(ending.stdout.is_empty() && ending.stderr.is_empty());
        assert_none_left(&folder);
    }
}

#[test]
fn nohup_keeps_the_hunt_going() {
    let folder = TempDir::new().unwrap();
    let program = ["sh", "-c", "echo $$ >>children; until [ -e go ]; do sleep 0.01; done; echo x"];
    let hunt = signalled(&folder, &["nohup"], &program, Signal::SIGHUP);
    fs::write(folder.path().join("go"), "").unwrap();
    let (status, report, _) = outcome(hunt);
    assert!(status == 1 && report.contains("printed:  x"), "{report}");
}

#[test]
fn a_limit_that_is_only_just_passed_gives_the_worst_case_whole() {
    // A buffer of 1,250 bytes an element is 119 MB at the largest size.
    let ballast = "read -r n q; dd if=/dev/zero of=/dev/null bs=$((n * 1250)) count=1 2>/dev/null";
    let script = format!("{ballast}; {{ echo $n $q; cat; }} | \"$0\" polygons");
    let hunt = Hunt::new("polygons --min-n 99999 --memory 119", &["sh", "-c", &script, RANGEKIT]);
    hunt.expect(1, &["Not shrunk", "too much memory"]);
}

#[test]
fn a_sanitizer_report_is_cut_to_its_error_and_source_line() {
    let error = "==7==ERROR: AddressSanitizer: global-buffer-overflow on address 0x55";
    let frame = format!("#1 0x56 in main /home/{}/solution.cpp:41", "deep/".repeat(25));
    let library = "#0 0x55 in sort /usr/include/c++/12/bits/stl_algo.h:1";
    let shadow = "  0x0a: 00 00 f9 f9\n".repeat(60);
    let log = format!("debug\n{error}\nWRITE of size 4\n    {library}\n    {frame}\n\n{shadow}");
    let hunt = Hunt::new("polygons", &["sh", "-c", "printf %s \"$0\" >&2; exit 1", &log]);
    hunt.expect(1, &[&format!("A sanitizer reports:\n\n    {error}\n    {frame}\n\nSaved")]);
}
