//! Judges one run.

use std::mem::discriminant;
use std::process::ExitStatus;
use std::time::Duration;

use super::program::{Ending, Run};
use crate::Case;

/// How a program failed.
pub enum Verdict {
    /// Token `index` differs. `None` stands for the end of an output.
    WrongAnswer {
        index: usize,
        expected: Option<String>,
        printed: Option<String>,
    },
    Crash(ExitStatus),
    TimeOut,
    Flood,
}

/// A case, and what became of the program on it.
pub struct Trial {
    pub case: Case,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub time: Duration,
    pub log: Vec<u8>,
    pub verdict: Option<Verdict>,
}

impl Trial {
    pub fn judge(case: Case, input: Vec<u8>, expected: Vec<u8>, run: Run) -> Self {
        let verdict = match run.ending {
            Ending::Exited(status) if status.success() => first_difference(&expected, &run.output),
            Ending::Exited(status) => Some(Verdict::Crash(status)),
            Ending::TimedOut => Some(Verdict::TimeOut),
            Ending::Flooded => Some(Verdict::Flood),
        };
        Self { case, input, expected, time: run.time, log: run.log, verdict }
    }

    /// Whether both have the same kind of verdict, so that shrinking stays with one bug.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict.as_ref().map(discriminant) == other.verdict.as_ref().map(discriminant)
    }
}

fn first_difference(expected: &[u8], printed: &[u8]) -> Option<Verdict> {
    let (expected, printed) = (String::from_utf8_lossy(expected), String::from_utf8_lossy(printed));
    let (mut expected, mut printed) =
        (expected.split_ascii_whitespace(), printed.split_ascii_whitespace());
    let pairs = std::iter::repeat_with(|| (expected.next(), printed.next()))
        .take_while(|&pair| pair != (None, None));
    let (index, (expected, printed)) =
        pairs.enumerate().find(|(_, (expected, printed))| expected != printed)?;
    Some(Verdict::WrongAnswer {
        index,
        expected: expected.map(Into::into),
        printed: printed.map(Into::into),
    })
}
