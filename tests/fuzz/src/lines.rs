//! Holds `run_line` to `Parser`, which is given each line as an input of one operation.

use rangekit_core::text::{Problem, Record, Rejection, Syntax, run_line};
use rangekit_core::{Array, Inline, Kind};

use crate::model::text::solve;

const LEN: usize = 9;

type Subject<K> = Array<K, Inline<K, LEN>>;

/// Runs each line of `text`, and then all of it as one, on an array that starts as `elements`.
pub fn check<K: Kind>(elements: [K::Element; LEN], text: &[u8])
where
    Subject<K>: Problem,
{
    let mut array = Subject::<K>::try_from(&elements[..]).unwrap();
    for line in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let (expected, after) = parsed(&array, line);
        assert_eq!(run(&mut array, line), expected, "{}", line.escape_ascii());
        assert!(expected.is_none() || array == after, "{}", line.escape_ascii());
    }
    // Only a parser lets an operation go on past a line end, so it may accept more.
    let (expected, after) = parsed(&array, text);
    if let Some(answers) = run(&mut array, text) {
        assert_eq!(Some(answers), expected);
        assert_eq!(array, after);
    }
}

/// The answer, if any, unless the line is refused. Then it must have changed nothing.
fn run<K: Kind>(array: &mut Subject<K>, line: &[u8]) -> Option<Option<i64>>
where
    Subject<K>: Problem,
{
    let before = array.clone();
    let outcome = run_line(array, line);
    assert!(outcome.is_ok() || *array == before, "{}", line.escape_ascii());
    outcome.ok()
}

/// As [`run`], by a parser on a copy of `array`, which it also returns.
fn parsed<K: Kind>(array: &Subject<K>, line: &[u8]) -> (Option<Option<i64>>, Subject<K>)
where
    Subject<K>: Problem,
{
    let mut live = Live(array.clone());
    // A blank line is an input of no operations.
    let outcome = [b"0 0\n", b"0 1\n"].into_iter().find_map(|header| {
        let (answers, end) = solve(&mut live, [&header[..], line]);
        end.ok().map(|()| answers.first().copied())
    });
    (outcome, live.0)
}

/// A problem that keeps its elements when a header comes.
struct Live<P>(P);

impl<P: Problem> Problem for Live<P> {
    fn syntax(&self) -> &'static Syntax {
        self.0.syntax()
    }

    fn begin(&mut self, _: Record) -> Result<(), Rejection> {
        Ok(())
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        self.0.extend(elements)
    }

    fn apply(&mut self, code: usize, operation: Record) -> Result<Option<i64>, Rejection> {
        self.0.apply(code, operation)
    }
}
