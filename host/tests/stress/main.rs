//! `stress` and test sets, against programs that are right, wrong and rude.

#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod reach;
mod right;
#[cfg(target_os = "linux")]
mod rude;
#[cfg(target_os = "linux")]
mod set;
mod wrong;

use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

/// Cargo does not tell a test where examples are, nor always build them.
static FAULTY: LazyLock<&str> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/faulty");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "examples/faulty/main.rs", "-o", path]);
    assert!(rustc.status().unwrap().success());
    path
});

/// A finished `stress` command.
struct Hunt {
    folder: TempDir,
    status: i32,
    /// Standard output, then standard error.
    report: String,
}

impl Hunt {
    fn within(folder: TempDir, options: &str, command: &[&str]) -> Self {
        let mut stress = common::rangekit(&format!("stress {options} --"));
        let (status, report, message) = common::run(stress.args(command).current_dir(&folder), "");
        Self { folder, status, report: report + &message }
    }

    fn new(options: &str, command: &[&str]) -> Self {
        Self::within(TempDir::new().unwrap(), options, command)
    }

    /// A hunt for `bug` in `examples/faulty`.
    fn of(bug: &str, options: &str) -> Self {
        Self::new(&format!("{} {options}", problem_of(bug)), &[&FAULTY, bug])
    }

    #[track_caller]
    fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let has_all = phrases.iter().all(|phrase| self.report.contains(phrase));
        assert!(self.status == status && has_all, "{phrases:?} are not in:\n{}", self.report);
        self
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(file)).unwrap()
    }
}

fn problem_of(bug: &str) -> &str {
    bug.split('-').next().unwrap()
}

fn numbers(line: &str) -> Vec<i64> {
    line.split(' ').map(|token| token.parse().unwrap()).collect()
}
