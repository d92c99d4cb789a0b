//! The push-style base of the text layer.

use core::fmt;

use super::grammar::{Grammar, Halt, Stage};
use super::kernel::Scanner;
use super::{InputError, Problem, bulk};

/// Solves a whole input that is pushed to it in chunks of any size.
///
/// The answers and the error do not depend on where the chunks are cut. An operation runs as soon
/// as its last byte has come, and may take longer than the next byte does: so feed the parser from
/// the main loop, not from an interrupt. For a serial port, see [`run_line`](super::run_line).
///
/// ```
/// use rangekit_core::{Progression, text::Parser};
///
/// let mut array = Progression::<i32, 8>::new();
/// let mut parser = Parser::new();
/// let mut answers = Vec::new();
/// for chunk in ["5 2\n1 2 3", " 4 5\n1 2 4 1 2\n2", " 3\n"] {
///     parser.feed(&mut array, chunk.as_bytes(), |answer| answers.push(answer))?;
/// }
/// assert!(parser.is_done());
/// assert_eq!(answers, [6]);
/// # Ok::<(), rangekit_core::text::InputError>(())
/// ```
#[derive(Clone)]
pub struct Parser {
    pub(super) grammar: Grammar,
    scanner: Scanner,
}

impl Parser {
    /// A parser that awaits a header. A static that holds one costs no flash.
    pub const fn new() -> Self {
        Self { grammar: Grammar::START, scanner: Scanner::new() }
    }

    /// Makes the parser await a header again.
    ///
    /// After an error, first throw away the rest of the bad input: it would be read as a new one.
    pub fn reset(&mut self) {
        // An input that was done at a CR may still have its LF to come.
        let after_cr = self.is_done() && self.grammar.lexer.after_cr;
        self.grammar = Grammar::START;
        self.grammar.lexer.after_cr = after_cr;
    }

    /// Whether all Q operations have run, and the input has been good so far.
    pub fn is_done(&self) -> bool {
        self.grammar.is_done()
    }

    /// Reads `chunk`, runs each operation that it finishes, and calls `answer` for each query.
    /// The header clears `problem`, which must be the same one for the whole input.
    ///
    /// # Errors
    ///
    /// The first fault in the input. Every operation before it has run, and the parser is stopped
    /// until it is [`reset`](Self::reset).
    pub fn feed<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
        chunk: &[u8],
        mut answer: impl FnMut(i64),
    ) -> Result<(), InputError> {
        self.run(problem, chunk, false, &mut answer)
            .map_err(|halt| self.grammar.fail(halt, problem.syntax()))
    }

    /// Says that the input has ended, which finishes the last record if it lacks a line end.
    /// The parser is then stopped until it is [`reset`](Self::reset).
    ///
    /// # Errors
    ///
    /// As [`feed`](Self::feed); also if the input has ended early.
    pub fn finish<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
        mut answer: impl FnMut(i64),
    ) -> Result<(), InputError> {
        self.run(problem, &[], true, &mut answer)
            .map_err(|halt| self.grammar.fail(halt, problem.syntax()))
    }

    /// Reads `chunk` and runs its records. If `is_end`, there is no more input after it.
    pub(super) fn run<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
        mut chunk: &[u8],
        is_end: bool,
        answer: &mut impl FnMut(i64),
    ) -> Result<(), Halt> {
        let Self { grammar, scanner } = self;
        loop {
            bulk::run(grammar, scanner, problem, &mut chunk, answer)?;
            if !grammar.read(&mut chunk, is_end, problem.syntax())? {
                break;
            }
            if let Some(value) = grammar.run_record(problem)? {
                answer(value);
            }
        }
        if is_end {
            grammar.stage = Stage::Stopped;
        }
        Ok(())
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Parser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("grammar", &self.grammar).finish_non_exhaustive()
    }
}
