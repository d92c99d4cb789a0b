//! Finds out from the sample whether a program reads operations as letters or as digits.

use super::judge::{answers, tokens};
use super::program::Program;
use super::referee;
use crate::Failure;
use crate::statement::Statement;

/// Whether to give `program` letters, and a line that says why, if there was a choice.
pub fn choose<S: Statement>(program: &Program) -> Result<(bool, &'static str), Failure> {
    if S::SYNTAX.forms.iter().all(|form| form.letter.is_none()) {
        return Ok((false, ""));
    }
    let digits = fit::<S>(program, S::SAMPLE)?;
    Ok(if digits < Fit::Right && fit::<S>(program, &sample_in_letters::<S>())? > digits {
        (true, "The program reads operations as letters, judging by the sample.\n")
    } else if digits > Fit::None {
        (false, "The program reads operations as digits, judging by the sample.\n")
    } else {
        (
            false,
            "The program fails the sample in either spelling, so it gets digits; see --letters.\n",
        )
    })
}

/// How well a program reads one spelling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// It tells queries from updates, though it has a bug that the sample shows.
    AsManyAnswers,
    Right,
}

fn fit<S: Statement>(program: &Program, sample: &str) -> Result<Fit, Failure> {
    let expected = answers::<S>(sample.as_bytes())?;
    let (run, _) = referee::run(program, sample.as_bytes(), expected.len())?;
    Ok(if tokens(&run.output).eq(tokens(&expected)) {
        Fit::Right
    } else if tokens(&run.output).count() == tokens(&expected).count() {
        Fit::AsManyAnswers
    } else {
        Fit::None
    })
}

fn sample_in_letters<S: Statement>() -> String {
    let (array_end, _) = S::SAMPLE.match_indices('\n').nth(1).expect("a sample has an array");
    let (start, operations) = S::SAMPLE.split_at(array_end);
    let mut operations = operations.to_string();
    for (code, form) in (1..).zip(S::SYNTAX.forms) {
        if let Some(letter) = form.letter.map(char::from) {
            operations = operations.replace(&format!("\n{code} "), &format!("\n{letter} "));
        }
    }
    start.to_string() + &operations
}
