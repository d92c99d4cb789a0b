//! Judges one run.

use std::mem::discriminant;

use super::program::{Ending, Program, Run};
use super::referee;
use crate::statement::{Case, Statement};
use crate::{Failure, Input, solve};

/// The multiple of the memory limit by which a breach is beyond doubt.
const CLEAR_EXCESS: f64 = 1.05;

/// How a program failed.
pub enum Verdict {
    /// Token `index` differs. `None` stands for the end of an output.
    WrongAnswer {
        index: usize,
        expected: Option<String>,
        printed: Option<String>,
    },
    Crash(String),
    TimeOut,
    Hang,
    Memory,
    Flood,
}

/// A case, and what became of the program on it.
pub struct Trial<S: Statement> {
    pub case: Case<S>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub run: Run,
    pub has_read: bool,
    pub verdict: Option<Verdict>,
    /// The multiple of a limit that it took, if that is so little over that a rerun might pass.
    pub close_call: Option<f64>,
}

impl<S: Statement> Trial<S> {
    /// Whether it clearly has the kind of verdict of `other`, so that shrinking stays with one bug.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict.as_ref().map(discriminant) == other.verdict.as_ref().map(discriminant)
            && self.close_call.is_none()
    }

    /// The index of the first operation that got a wrong answer.
    pub fn wrong_query(&self) -> Option<usize> {
        match self.verdict {
            Some(Verdict::WrongAnswer { index, .. }) => self.case.query(index),
            _ => None,
        }
    }
}

pub struct Judge<'a> {
    pub program: &'a Program,
    /// Whether operations are written as letters.
    pub letters: bool,
}

impl Judge<'_> {
    pub fn try_case<S: Statement>(&self, case: Case<S>) -> Result<Trial<S>, Failure> {
        let input = case.text(self.letters);
        let expected = answers::<S>(&input)?;
        let (run, has_read) = referee::run(self.program, &input, expected.len())?;
        let time = run.cpu_time.div_duration_f64(self.program.timeout);
        let memory = run.peak_memory.unwrap_or(0) as f64 / self.program.memory_bytes() as f64;
        let is_clear = run.cpu_time >= self.program.clear_timeout();
        // A limit that is only just passed comes last: any other fault is surer to happen again.
        let verdict = match &run.ending {
            Ending::Flood => Some(Verdict::Flood),
            _ if is_clear => Some(Verdict::TimeOut),
            Ending::Hang if time > 1.0 => Some(Verdict::TimeOut),
            Ending::Hang => Some(Verdict::Hang),
            _ if memory >= CLEAR_EXCESS => Some(Verdict::Memory),
            Ending::Crash(status) => Some(Verdict::Crash(status.clone())),
            Ending::Success => first_difference(&expected, &run.output),
        };
        let (verdict, close_call) = match verdict {
            None if time > 1.0 => (Some(Verdict::TimeOut), Some(time)),
            None if memory > 1.0 => (Some(Verdict::Memory), Some(memory)),
            _ => (verdict, None),
        };
        Ok(Trial { case, input, expected, run, has_read, verdict, close_call })
    }
}

pub fn answers<S: Statement>(input: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut answers = Vec::new();
    solve::run::<S>(Input::text(input), &mut answers).map(|()| answers)
}

pub fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn first_difference(expected: &[u8], printed: &[u8]) -> Option<Verdict> {
    let mut expected = tokens(expected);
    let mut printed = tokens(printed);
    let pairs = std::iter::repeat_with(|| (expected.next(), printed.next()))
        .take_while(|&pair| pair != (None, None));
    let (index, (expected, printed)) =
        pairs.enumerate().find(|(_, (expected, printed))| expected != printed)?;
    let text = |token| String::from_utf8_lossy(token).into_owned();
    Some(Verdict::WrongAnswer { index, expected: expected.map(text), printed: printed.map(text) })
}
