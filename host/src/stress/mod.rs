//! Finds a small input on which the user's program fails.

mod program;
mod report;
mod shrink;
mod verdict;

use std::io::Write;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{Case, Failure, Input, Limits, Plan, Shape, Task};
pub use program::Program;
use verdict::Trial;

/// Shrinking gets this long, plus the time that the program takes to start so many times.
const SHRINKING: (Duration, u32) = (Duration::from_secs(4), 200);

/// A hunt for a bug in one program.
pub struct Stress {
    /// The problem that the program solves.
    pub task: Task,
    /// Whether to write operations with letters.
    pub letters: bool,
    /// The program.
    pub program: Program,
}

impl Stress {
    /// Hunts, and reports to `output`. Returns whether the program passed.
    pub fn run(&self, output: &mut dyn Write) -> Result<bool, Failure> {
        let plans = plans(self.task);
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")
            .expect("the template is valid");
        let progress = ProgressBar::new(plans.len() as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let mut times = Vec::new();
        for plan in &plans {
            progress.set_message(report::describe(plan));
            let case = plan.case()?;
            let trial = self.try_case(case.text(self.letters), case)?;
            times.push(trial.time);
            if trial.verdict.is_some() {
                let start_up = times[..times.len() - 1].iter().min().copied().unwrap_or_default();
                let smallest =
                    self.shrink(trial, SHRINKING.0 + SHRINKING.1 * start_up, &progress)?;
                progress.finish_and_clear();
                report::failure(output, plan, &smallest, self.letters)?;
                return Ok(false);
            }
            progress.inc(1);
        }
        progress.finish_and_clear();
        report::success(output, &plans, &times).map_err(Failure::Output)?;
        Ok(true)
    }

    fn try_case(&self, input: Vec<u8>, case: Case) -> Result<Trial, Failure> {
        let mut expected = Vec::new();
        crate::solve(self.task, Input::text(&input), &mut expected)?;
        let run = self.program.run(&input, expected.len())?;
        Ok(Trial::judge(case, input, expected, run))
    }

    /// The smallest valid case found within `budget` that fails in the same way as `trial`.
    fn shrink(
        &self,
        mut trial: Trial,
        budget: Duration,
        progress: &ProgressBar,
    ) -> Result<Trial, Failure> {
        let deadline = Instant::now() + budget;
        let outcome = shrink::shrink(trial.case.clone(), &mut |case| {
            if Instant::now() > deadline {
                return Err(None);
            }
            let input = case.text(self.letters);
            if crate::check(self.task, Input::text(&input)).is_err() {
                return Ok(false);
            }
            progress.set_message(format!("shrinking: {}", report::size(&trial.case)));
            let smaller = self.try_case(input, case.clone()).map_err(Some)?;
            let still_fails = smaller.fails_like(&trial);
            if still_fails {
                trial = smaller;
            }
            Ok(still_fails)
        });
        outcome.err().flatten().map_or(Ok(trial), Err)
    }
}

/// Every shape at sizes from tiny to the statement's largest, with more rounds of the cheap ones.
fn plans(task: Task) -> Vec<Plan> {
    let full = Limits::of(task);
    let tiny = (1..=10).chain(1..=10).zip(2..).map(|(len, round)| (len, round / 2));
    let small = (1..=10).map(|round| (7 * round + 3, 10 * round));
    let large = [(129, 200), (300, 300), (777, 500), (1025, 1000), (4096, 3000), (20_011, 3000)];
    let sizes = tiny.chain(small).chain(large).chain([(full.len, full.operations)]);
    let inputs =
        sizes.flat_map(|size| Shape::value_variants().iter().map(move |&shape| (size, shape)));
    // The shapes are even in number, so a plain count would give each seeds of one parity.
    (0..)
        .zip(inputs)
        .map(|(count, ((len, operations), shape))| {
            Plan::new(task, len, operations, shape, count + count / 8)
        })
        .collect()
}
