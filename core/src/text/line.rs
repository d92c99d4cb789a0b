//! One operation from one line, for a device that must recover by itself.

use super::grammar::{Grammar, Halt, Stage};
use super::{InputError, Problem};
use crate::invariant::Certain;

/// Runs the operation in `line` on `problem` as it stands, and returns its answer if it is a query.
///
/// There is no header. The line may include its line end, and a blank one does nothing.
///
/// ```
/// use rangekit_core::{Heights, text::run_line};
///
/// let mut heights = Heights::<i32, 8>::new();
/// heights.load([10, 20, 30]).unwrap();
/// assert_eq!(run_line(&mut heights, b"M 1 2 5\r\n"), Ok(None));
/// let error = run_line(&mut heights, b"A 1 9 15").unwrap_err();
/// assert_eq!(error.to_string(), "line 1: R is 9, but the array has 3 elements");
/// assert_eq!(run_line(&mut heights, b"A 1 3 15"), Ok(Some(3)));
/// ```
///
/// # Errors
///
/// Whatever a [`Parser`](super::Parser) would refuse, an operation that goes on past a line end,
/// and anything after the operation. Nothing has then changed.
pub fn run_line<P: Problem + ?Sized>(
    problem: &mut P,
    line: &[u8],
) -> Result<Option<i64>, InputError> {
    let mut grammar = Grammar::START;
    run(&mut grammar, problem, line).map_err(|halt| {
        // A line promises no operations, so its message counts none.
        grammar.operations_left = 0;
        grammar.fail(halt, problem.syntax())
    })
}

fn run<P: Problem + ?Sized>(
    grammar: &mut Grammar,
    problem: &mut P,
    mut line: &[u8],
) -> Result<Option<i64>, Halt> {
    grammar.stage = Stage::Operations;
    grammar.operations_left = 1;
    grammar.by_lines = true;
    if !grammar.has_token(&mut line) {
        return Ok(None);
    }
    let end = line.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    let mut first = line.split_off(..end.unwrap_or(line.len())).certain();
    grammar.read(&mut first, true, problem.syntax())?;
    if grammar.has_token(&mut line) {
        return Err(Halt::Surplus);
    }
    grammar.run_record(problem)
}
