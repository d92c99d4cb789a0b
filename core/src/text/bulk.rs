//! The fast path: runs the plain, well-formed records of a few kilobytes of text at a time.
//!
//! It stops before anything else, such as a fault, a wide space or a record that the chunk cuts.
//! The grammar reads that one record, so it alone defines the format and words the errors.

use super::grammar::{Grammar, Halt, Stage};
use super::kernel::{Scanner, Tokens, count_lines};
use super::{Batch, Problem, Rejection};
use crate::invariant::InBounds;

/// How many tokens have been used, and why the problem refused the record after them, if it did.
type Progress = (usize, Result<(), Rejection>);

/// Runs records from the front of `text`, as far as it can.
#[inline(always)]
pub fn run<P: Problem + ?Sized>(
    grammar: &mut Grammar,
    scanner: &mut Scanner,
    problem: &mut P,
    text: &mut &[u8],
    answer: &mut impl FnMut(i64),
) -> Result<(), Halt> {
    while grammar.is_between_records()
        && let Some((tokens, answers)) = scanner.scan(text)
    {
        let (used, verdict) = match grammar.stage {
            // The grammar notes where the array starts, and checks how it ends.
            Stage::Array if grammar.elements_read > 0 => elements(grammar, &tokens, problem),
            Stage::Operations => operations(grammar, tokens, answers, problem, answer),
            _ => break,
        };
        if used > 0 {
            let read = text.at(..tokens.end(used - 1));
            grammar.lexer.line += count_lines(core::mem::take(&mut grammar.lexer.after_cr), read);
            *text = text.at(read.len()..);
        }
        if let Err(rejection) = verdict {
            grammar.read(text, false, problem.syntax())?;
            return Err(grammar.reject(rejection));
        }
        if used == 0 {
            break;
        }
    }
    Ok(())
}

fn elements<P: Problem + ?Sized>(
    grammar: &mut Grammar,
    tokens: &Tokens,
    problem: &mut P,
) -> Progress {
    let most = tokens.len.min(grammar.len - grammar.elements_read - 1);
    let count = tokens.numbers_among(0..most);
    let (used, verdict) = match problem.extend(tokens.values.at(..count)) {
        Err(Rejection { field, rule }) if count > 0 => {
            (field.min(count - 1), Err(Rejection { field: 0, rule }))
        }
        _ => (count, Ok(())),
    };
    grammar.elements_read += used;
    (used, verdict)
}

fn operations<P: Problem + ?Sized>(
    grammar: &mut Grammar,
    tokens: Tokens,
    answers: &mut [i64],
    problem: &mut P,
    answer: &mut impl FnMut(i64),
) -> Progress {
    let Grammar { by_lines, len, operations_left: left, .. } = *grammar;
    let verdict = Ok(());
    let mut batch = Batch { tokens, by_lines, len, left, answers, answered: 0, used: 0, verdict };
    problem.apply_all(&mut batch);
    batch.answers.at(..batch.answered).iter().copied().for_each(answer);
    grammar.operations_left = batch.left;
    (batch.used, batch.verdict)
}
