//! Finds a small input on which the user's program fails.

mod excerpt;
mod judge;
mod program;
mod progress;
pub mod referee;
mod report;
mod shrink;
mod spelling;
mod system;

use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use crate::generate::{Plan, ladder};
use crate::statement::{Case, Statement};
use crate::{Failure, Input, check, output};
use judge::{Judge, Trial};
use program::Program;
use report::{Finding, Passes, Shrinking};

/// Shrinking gets this long, plus the time that the program takes to start so many times.
const SHRINKING: (Duration, u32) = (Duration::from_secs(5), 200);
/// After so many runs that are only just over a limit, the hunt stops looking for a clear one.
const CLOSE_CALLS: usize = 6;
/// How many times over a hunt may hold its largest case in memory.
const COPIES: usize = 10;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Write the operations as letters, where they have them [default: as your program reads them]
    #[arg(long)]
    letters: bool,
    /// The seed of the first round; each later round takes the next
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many times to go through all the sizes and shapes
    #[arg(long, value_name = "R", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Try no input with fewer elements
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub min_n: usize,
    #[command(flatten)]
    program: Program,
}

pub fn run<S: Statement>(options: &Options, output: &mut dyn Write) -> Result<ExitCode, Failure> {
    ensure_memory::<S>()?;
    let program = &options.program;
    let (letters, spelling) =
        if options.letters { (true, "") } else { spelling::choose::<S>(program)? };
    let judge = Judge { program, letters };
    let mut hunt = Hunt { options, judge, passes: Passes::default() };
    let finding = hunt.find::<S>();
    progress::show("");

    let Some(finding) = finding? else {
        output::write(output, spelling.to_string() + &hunt.passes.report::<S>(letters))?;
        return Ok(ExitCode::SUCCESS);
    };
    // Shown even if it cannot be saved, and saved even if it cannot be shown.
    let shown = output::write(output, spelling.to_string() + &finding.report(program, letters));
    let saved = finding.save()?;
    match shown.and_then(|()| output::write(output, saved)) {
        Err(failure) if !failure.is_reader_gone() => Err(failure),
        _ => Ok(ExitCode::FAILURE),
    }
}

/// Fails now if the memory for a hunt is not there, since a vector that cannot grow aborts.
fn ensure_memory<S: Statement>() -> Result<(), Failure> {
    let case = 8 * S::MAX_LEN + size_of::<S>() * S::MAX_OPERATIONS as usize;
    memmap2::MmapMut::map_anon(COPIES * case).map(drop).or(Err(Failure::Memory(S::MAX_LEN)))
}

struct Hunt<'a> {
    options: &'a Options,
    judge: Judge<'a>,
    passes: Passes,
}

impl Hunt<'_> {
    fn find<S: Statement>(&mut self) -> Result<Option<Finding<S>>, Failure> {
        let Options { seed, rounds, min_n, .. } = *self.options;
        let round = |round: u32| {
            let plans = ladder::hunt::<S>(seed.wrapping_add(round.into()));
            plans.into_iter().filter(move |plan| plan.len >= min_n)
        };
        let total = round(0).count() as u64 * u64::from(rounds);

        let mut close_calls = 0;
        let mut worst: Option<Finding<S>> = None;
        for (number, plan) in (1u64..).zip((0..rounds).flat_map(round)) {
            progress::show(&format!("input {number} of {total}: N = {}", plan.len));
            let trial = self.judge.try_case(plan.case::<S>()?)?;
            if trial.verdict.is_none() {
                self.passes.add(plan, &trial.run);
                continue;
            } else if trial.close_call.is_none() {
                return self.shrink(plan, trial).map(Some);
            }
            if worst.as_ref().is_none_or(|worst| trial.close_call > worst.trial.close_call) {
                worst =
                    Some(Finding { plan, trial, shrinking: Shrinking::Skipped, is_first: false });
            }
            close_calls += 1;
            if close_calls == CLOSE_CALLS {
                break;
            }
        }
        Ok(worst)
    }

    /// The smallest valid case that is found in time, and fails in the same way as `trial`.
    fn shrink<S: Statement>(&self, plan: Plan, mut trial: Trial<S>) -> Result<Finding<S>, Failure> {
        let deadline = Instant::now() + SHRINKING.0 + SHRINKING.1 * self.passes.start_up();
        let outcome = shrink::shrink(trial.case.clone(), trial.wrong_query(), &mut |case| {
            if Instant::now() > deadline {
                return Err(None);
            } else if !self.is_allowed(case) {
                return Ok(false);
            }
            progress::show(&format!("shrinking: {}", trial.case.size()));
            let smaller = self.judge.try_case(case.clone()).map_err(Some)?;
            let still_fails = smaller.fails_like(&trial);
            if still_fails {
                trial = smaller;
            }
            Ok(still_fails)
        });
        let shrinking = match outcome {
            Ok(()) => Shrinking::Finished,
            Err(None) => Shrinking::OutOfTime,
            Err(Some(failure)) => return Err(failure),
        };
        Ok(Finding { plan, trial, shrinking, is_first: self.passes.is_empty() })
    }

    fn is_allowed<S: Statement>(&self, case: &Case<S>) -> bool {
        case.elements.len() >= self.options.min_n
            && check::within_limits::<S>(Input::text(&case.text(false))).is_ok()
    }
}
