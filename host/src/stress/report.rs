//! Tells the user what the hunt found, and saves a failing case.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::excerpt;
use super::judge::{Trial, Verdict};
use super::program::{MEGABYTE, Program, Run};
use crate::generate::{Plan, create, is_free, pair};
use crate::statement::Statement;
use crate::{Failure, output};

/// Where `oj test` looks.
const FOLDER: &str = "test";

/// The runs that have passed, in brief.
#[derive(Default)]
pub struct Passes {
    count: u64,
    quickest: Option<Duration>,
    slowest: Option<(Duration, Plan)>,
    largest: Option<(u64, Plan)>,
}

impl Passes {
    pub fn add(&mut self, plan: Plan, run: &Run) {
        self.count += 1;
        self.quickest = Some(self.quickest.map_or(run.clock_time, |time| time.min(run.clock_time)));
        if Some(run.cpu_time) > self.slowest.map(|(time, _)| time) {
            self.slowest = Some((run.cpu_time, plan));
        }
        if run.peak_memory > self.largest.map(|(memory, _)| memory) {
            self.largest = run.peak_memory.map(|memory| (memory, plan));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// How long the program takes to start.
    pub fn start_up(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    pub fn report<S: Statement>(&self, letters: bool) -> String {
        let size = format!("N = {}, Q = {}", S::MAX_LEN, S::MAX_OPERATIONS);
        let mut report = format!("Passed {} inputs, up to {size}.\n", self.count);
        if let Some((time, plan)) = self.slowest {
            let command = plan.command::<S>(letters);
            report += &format!("The slowest run took {}, on: {command}\n", cpu_time(time));
        }
        if let Some((memory, plan)) = self.largest {
            let command = plan.command::<S>(letters);
            report += &format!("The peak memory was {}, on: {command}\n", megabytes(memory));
        }
        report
    }
}

pub enum Shrinking {
    Finished,
    OutOfTime,
    /// The case is only just over a limit, so a smaller one would pass.
    Skipped,
}

/// A failure of the program.
pub struct Finding<S: Statement> {
    /// The input on which it was first seen.
    pub plan: Plan,
    pub trial: Trial<S>,
    pub shrinking: Shrinking,
    /// Whether the program passed no input before it.
    pub is_first: bool,
}

impl<S: Statement> Finding<S> {
    pub fn report(&self, program: &Program, letters: bool) -> String {
        let size = self.trial.case.size();
        let shrinking = match self.shrinking {
            Shrinking::Finished => format!("Shrunk to {size}"),
            Shrinking::OutOfTime => format!("The time for shrinking ran out at {size}"),
            Shrinking::Skipped => "Not shrunk, as it is only just over the limit".into(),
        };
        format!(
            "Failed on: {}\n{shrinking}:\n\n{}\n{}\n{}{}",
            self.plan.command::<S>(letters),
            excerpt::input(&self.trial.input),
            self.verdict(program),
            self.likely_cause(),
            excerpt::standard_error(&self.trial.run.log),
        )
    }

    fn verdict(&self, program: &Program) -> String {
        let Trial { run, verdict, .. } = &self.trial;
        let time = cpu_time(run.cpu_time);
        match verdict.as_ref().expect("a finding has failed") {
            Verdict::WrongAnswer { index, expected, printed } => {
                let expected = excerpt::token(expected.as_deref());
                let printed = excerpt::token(printed.as_deref());
                format!(
                    "{}\n  expected: {expected}\n  printed:  {printed}",
                    self.wrong_answer(*index)
                )
            }
            Verdict::Crash(status) => format!("The program crashed ({status})."),
            Verdict::TimeOut => {
                let limit = program.timeout.as_secs_f64();
                format!("The program timed out: it took at least {time}, and --timeout is {limit}.")
            }
            Verdict::Hang => format!(
                "The program timed out: it had not ended after {:.1} s, though it took only {time}.",
                run.clock_time.as_secs_f64()
            ),
            Verdict::Memory => format!(
                "The program took too much memory: its peak was {}, and --memory is {}.",
                megabytes(run.peak_memory.expect("it was measured")),
                program.memory
            ),
            Verdict::Flood => "The program flooded its output, and was stopped.".into(),
        }
    }

    fn wrong_answer(&self, index: usize) -> String {
        let Some(operation) = self.trial.wrong_query() else {
            return "Wrong answer: there is output after the last query.".into();
        };
        let line = operation + 3;
        let query = self.trial.input.split(|&byte| byte == b'\n').nth(line - 1);
        let query = query.expect("each operation has a line").escape_ascii();
        format!("Wrong answer to query {}, on line {line}: {query}", index + 1)
    }

    fn likely_cause(&self) -> &'static str {
        let number = |token: &Option<String>| token.as_ref()?.parse::<i64>().ok();
        // A program that maps its input leaves no trace of reading, but it passes some inputs.
        if self.is_first && !self.trial.has_read {
            "It never read its standard input. Does it open a file instead, as with freopen?\n"
        } else if let Some(Verdict::WrongAnswer { expected, printed, .. }) = &self.trial.verdict
            && let (Some(expected), Some(printed)) = (number(expected), number(printed))
            && expected != printed
            && expected as u32 == printed as u32
        {
            "The two differ by a multiple of 2^32, so a 32-bit integer has likely overflowed.\n"
        } else {
            ""
        }
    }

    /// Saves the case under the first free name, and returns a line that says so.
    pub fn save(&self) -> Result<String, Failure> {
        fs::create_dir_all(FOLDER)
            .map_err(|error| Failure::Cannot(format!("save the case in {FOLDER:?}"), error))?;
        let [input, answers] = (1u64..)
            .map(|number| pair(Path::new(FOLDER), &format!("{}-{number}", S::NAME)))
            .find(|pair| pair.iter().all(|path| is_free(path)))
            .expect("some number is free");
        create(&input, |file| output::write(file, &self.trial.input))?;
        create(&answers, |file| output::write(file, &self.trial.expected))?;
        Ok(format!("\nSaved as {} and {}\n", input.display(), answers.display()))
    }
}

fn cpu_time(time: Duration) -> String {
    format!("{:.3} s of CPU time", time.as_secs_f64())
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}
