//! Races the command against the contest-style solutions, whole process, and draws the chart.

mod chart;
mod level;

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use level::Level;
use rangekit_tests::{Problem, Ranges, Values, Workload};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Parser)]
struct Arguments {
    /// The widest vectors that either side may use
    #[arg(long, default_value = "native")]
    level: Level,
    /// Run only the rows whose names have this in them, and leave the chart alone
    only: Option<String>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { level, only, .. } = Arguments::parse();
    let (product, contest) = level.build();
    let input = tempfile::NamedTempFile::new().unwrap();
    let mut bars = Vec::new();
    println!("| Input | rangekit, ms | Best rival, ms | Ratio |\n| --- | --: | --: | --: |");
    for workload in workloads() {
        let name = workload.to_string();
        if only.as_ref().is_some_and(|part| !name.contains(part)) {
            continue;
        }
        std::fs::write(&input, workload.case().text()).unwrap();
        let rivals: &[_] = match workload.problem {
            Problem::Progression => &["fenwick"],
            Problem::Polygons => &["lazy-tree"],
            Problem::Heights => &["sorted-blocks", "pruned-scan"],
        };
        let ours =
            Entrant { program: &product, argument: workload.problem.name(), input: input.path() };
        let rivals = rivals.iter().map(|&argument| Entrant { program: &contest, argument, ..ours });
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
    if only.is_none() {
        std::fs::write(format!("{FOLDER}/race.svg"), chart::draw(&bars, &level.name())).unwrap();
    }
}

fn workloads() -> Vec<Workload> {
    let mut rows = Vec::new();
    for problem in [Problem::Progression, Problem::Polygons] {
        let contest = Workload::new(problem, 100_000, 100_000);
        rows.extend([contest, Workload { ranges: Ranges::Points, ..contest }]);
        rows.push(Workload::new(problem, 1_000_000, 1_000_000));
    }
    let heights = |len, operations| Workload::new(Problem::Heights, len, operations);
    let busy = heights(100_000, 100_000);
    let long = heights(1_000_000, 50_000);
    rows.push(heights(1_000_000, 3000));
    rows.extend(Values::ALL.map(|values| Workload { values, ..busy }));
    rows.push(Workload { ranges: Ranges::Short, ..busy });
    rows.extend(
        [Values::Stated, Values::Level, Values::Wide].map(|values| Workload { values, ..long }),
    );
    rows.push(heights(10_000_000, 30_000));
    rows
}

struct Entrant<'a> {
    program: &'a Path,
    argument: &'a str,
    input: &'a Path,
}

impl Entrant<'_> {
    fn command(&self) -> Command {
        let mut command = Command::new(self.program);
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
