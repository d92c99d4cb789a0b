//! Races the command against the contest-style solutions, whole process, and draws the chart.

mod chart;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use rangekit::{Plan, Shape, Task};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn main() {
    let release = build();
    let input = tempfile::NamedTempFile::new().unwrap();
    let mut bars = Vec::new();
    println!("| Input | rangekit, ms | Best rival, ms | Ratio |\n| --- | --: | --: | --: |");
    for (name, plan) in inputs() {
        plan.write(false, &mut File::create(&input).unwrap()).unwrap();
        let rivals: &[_] = match plan.task {
            Task::Progression => &["fenwick"],
            Task::Polygons => &["lazy-tree"],
            Task::Heights => &["sorted-blocks", "pruned-scan"],
        };
        let ours = Entrant {
            program: release.join("rangekit"),
            argument: plan.task.name(),
            input: input.path(),
        };
        let rivals = rivals.iter().map(|&argument| Entrant {
            program: release.join("examples/contest"),
            argument,
            ..ours
        });
        let expected = ours.answers();
        let checked = rivals.inspect(|rival| {
            assert!(rival.answers() == expected, "{name}: {} disagrees", rival.argument)
        });
        let (estimate, rival) =
            checked.map(|rival| (rival.time(), rival)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();

        // Side by side, so that a busy moment slows both.
        let rounds: Vec<_> = (0..((1000.0 / estimate) as usize).clamp(5, 51))
            .map(|_| (ours.time(), rival.time()))
            .collect();
        let ratio = median(rounds.iter().map(|(ours, theirs)| theirs / ours));
        let (ours, theirs) = (
            median(rounds.iter().map(|round| round.0)),
            median(rounds.iter().map(|round| round.1)),
        );
        println!("| {name} | {ours:.1} | {theirs:.1} ({}) | {ratio:.1} |", rival.argument);
        bars.push((name, ratio));
    }
    let mean = (bars.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / bars.len() as f64).exp();
    println!("| Geometric mean | | | {mean:.1} |");
    std::fs::write(format!("{FOLDER}/race.svg"), chart::draw(&bars)).unwrap();
}

/// Builds both programs as a user would, and returns their folder.
fn build() -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    for what in [
        ["--package=rangekit", "--bin=rangekit"],
        ["--package=rangekit-tests", "--example=contest"],
    ] {
        let status = Command::new(env!("CARGO"))
            .args(["build", "--release"])
            .args(what)
            .arg("--target-dir")
            .arg(target)
            .status();
        assert!(status.unwrap().success());
    }
    target.join("release")
}

fn inputs() -> Vec<(String, Plan)> {
    let row = |task: Task, len, operations, kind| {
        let mut plan = Plan::new(task, len, operations, Shape::Random, 1);
        match kind {
            ", one-element ranges" => plan.shape = Shape::Points,
            ", level" => plan.limits.amounts = -20..=20,
            ", wide" => {
                (plan.limits.elements, plan.limits.amounts) =
                    (1..=1_000_000_000, -1_000_000..=1_000_000)
            }
            _ => {}
        }
        if task == Task::Heights {
            plan.limits.thresholds = i64::MIN..=i64::MAX;
        }
        (format!("{}, N = {len:e}, Q = {operations:e}{kind}", task.name()), plan)
    };
    let mut rows = Vec::new();
    for task in [Task::Progression, Task::Polygons] {
        rows.push(row(task, 100_000, 100_000, ""));
        rows.push(row(task, 100_000, 100_000, ", one-element ranges"));
        rows.push(row(task, 1_000_000, 1_000_000, ""));
    }
    rows.push(row(Task::Heights, 1_000_000, 3000, ""));
    for (len, operations) in [(100_000, 100_000), (1_000_000, 50_000)] {
        rows.extend(
            ["", ", level", ", wide"].map(|kind| row(Task::Heights, len, operations, kind)),
        );
    }
    rows.push(row(Task::Heights, 10_000_000, 30_000, ""));
    rows
}

struct Entrant<'a> {
    program: PathBuf,
    argument: &'a str,
    input: &'a Path,
}

impl Entrant<'_> {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        // Cargo's library path would slow the loader.
        command.arg(self.argument).env_clear().stdin(File::open(self.input).unwrap());
        command
    }

    fn answers(&self) -> Vec<u8> {
        self.command().output().unwrap().stdout
    }

    /// In milliseconds.
    fn time(&self) -> f64 {
        let (mut command, start) = (self.command(), Instant::now());
        assert!(command.stdout(Stdio::null()).status().unwrap().success());
        start.elapsed().as_secs_f64() * 1000.0
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
