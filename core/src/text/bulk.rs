//! The fast path: runs the plain, well-formed records of a few kilobytes of text at a time.
//!
//! It stops before anything else, such as a fault, a wide space or a record that the chunk cuts.
//! The grammar reads that one record, so it alone defines the format and words the errors.

use core::fmt;

use super::grammar::{Grammar, Halt, Stage};
use super::kernel::{Scanner, Tokens, count_lines};
use super::problem::RECORD;
use super::{Form, Outcome, Problem, Record, Rejection, Syntax};
use crate::invariant::InBounds;
use crate::sizes::WINDOW;

/// How many operations ahead of the running one memory is asked for.
const LOOKAHEAD: usize = 12;
/// Arrays up to this long stay in the cache, and need no looking ahead.
const CACHED_LEN: usize = 1 << 16;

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
            Stage::Operations => operations(grammar, &tokens, answers, problem, answer),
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

/// Operations that have been read together. See [`Problem::apply_all`].
pub struct Batch<'a> {
    tokens: &'a Tokens<'a>,
    by_lines: bool,
    looks_ahead: bool,
    operations_left: u64,
    /// Room for an answer to each operation, and how much of it has been filled.
    answers: &'a mut [i64],
    answered: usize,
    progress: Progress,
}

fn operations<P: Problem + ?Sized>(
    grammar: &mut Grammar,
    tokens: &Tokens,
    answers: &mut [i64],
    problem: &mut P,
    answer: &mut impl FnMut(i64),
) -> Progress {
    let mut batch = Batch {
        tokens,
        by_lines: grammar.by_lines,
        looks_ahead: grammar.len > CACHED_LEN,
        operations_left: grammar.operations_left,
        answers,
        answered: 0,
        progress: (0, Ok(())),
    };
    problem.apply_all(&mut batch);
    batch.answers.at(..batch.answered).iter().copied().for_each(answer);
    grammar.operations_left = batch.operations_left;
    batch.progress
}

impl Batch<'_> {
    /// Runs the operations through `apply`, which does as [`Problem::apply`].
    #[inline(always)]
    pub(super) fn run<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
        apply: impl Fn(&mut P, usize, Record) -> Outcome,
    ) {
        if WINDOW == 0 {
            // No batch is ever made, but a trait object would link this all the same.
            return;
        }
        // Copies, which can stay in registers.
        let Self {
            tokens: &tokens, by_lines, looks_ahead, mut operations_left, mut answered, ..
        } = *self;
        let mut next = self.progress.0;
        let mut ahead = next;
        let mut due = LOOKAHEAD;
        while operations_left > 0
            && let Some((code, form, record)) = operation_at(&tokens, next, problem.syntax())
        {
            let end = next + form.tokens();
            if end > tokens.len
                || tokens.numbers_among(next + 1..end) < end - next - 1
                || by_lines && !tokens.ends_line(end - 1)
            {
                break;
            }
            while looks_ahead && due > 0 {
                if let Some((_, form, record)) = operation_at(&tokens, ahead, problem.syntax()) {
                    // A branch on the kind of operation would cost more than a needless prefetch.
                    problem.prefetch(record.number(1));
                    problem.prefetch(record.number(2));
                    ahead += form.tokens();
                }
                due -= 1;
            }
            due = 1;
            match apply(problem, code, record) {
                Ok(Some(value)) => {
                    *self.answers.at_mut(answered) = value;
                    answered += 1;
                }
                Ok(None) => {}
                Err(rejection) => {
                    self.progress.1 = Err(rejection);
                    break;
                }
            }
            operations_left -= 1;
            next = end;
        }
        self.operations_left = operations_left;
        self.answered = answered;
        self.progress.0 = next;
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").finish_non_exhaustive()
    }
}

/// The code, the form and the numbers of the operation that starts at token `index`.
#[inline(always)]
fn operation_at<'a>(
    tokens: &Tokens<'a>,
    index: usize,
    syntax: &Syntax,
) -> Option<(usize, &'static Form, Record<'a>)> {
    let numbers = tokens.values.get(index..)?.first_chunk::<RECORD>()?;
    // A letter has the value 0.
    let code = if numbers[0] == 0 { syntax.code_of(tokens.last_byte(index)) } else { numbers[0] };
    Some((code as usize, syntax.form(code)?, Record(numbers)))
}
