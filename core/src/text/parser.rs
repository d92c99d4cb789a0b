//! The push-style base of the text layer.

use super::grammar::{self, Grammar, Halt, Sequel, Stage};
use super::lexer::Lexer;
use super::{Fault, Field, InputError, Problem, Rejection, Tokens};

/// Solves a problem from text that is pushed to it in chunks of any size.
///
/// The answers and the error do not depend on where the chunks are cut. An operation runs as soon
/// as its last byte has come, so the parser can be fed one byte at a time from an interrupt.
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
    lexer: Lexer,
    tokens: Tokens,
    grammar: Grammar,
}

impl Parser {
    /// A parser that awaits a header. A static that holds one costs no flash.
    pub const fn new() -> Self {
        Self { lexer: Lexer::new(), tokens: Tokens::EMPTY, grammar: Grammar::START }
    }

    /// Makes the parser await a header again, after an error or a finished input.
    pub fn reset(&mut self) {
        self.lexer = Lexer::new();
        self.tokens.clear();
        self.grammar = Grammar::START;
    }

    /// Whether all Q operations have run, and the input has been good so far.
    pub fn is_done(&self) -> bool {
        self.grammar.stage == Stage::Operations && self.grammar.operations_left == 0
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
        mut chunk: &[u8],
        mut answer: impl FnMut(i64),
    ) -> Result<(), InputError> {
        while !chunk.is_empty() {
            self.lexer.read(&mut chunk, &mut self.tokens);
            self.run(problem, Sequel::More, &mut answer)?;
        }
        Ok(())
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
        self.lexer.end_token(&mut self.tokens);
        self.run(problem, Sequel::Nothing, &mut answer)?;
        self.grammar.stage = Stage::Stopped;
        Ok(())
    }

    fn run<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
        sequel: Sequel,
        answer: &mut impl FnMut(i64),
    ) -> Result<(), InputError> {
        let halt = match self.grammar.run(&self.tokens, sequel, problem, answer) {
            Err(Halt::Waiting) if sequel == Sequel::More && !self.lexer.is_stuck() => None,
            outcome => outcome.err(),
        };
        let Some(halt) = halt else {
            self.tokens.discard(core::mem::take(&mut self.grammar.next));
            return Ok(());
        };
        let form = grammar::form(&self.tokens, self.grammar.next, problem.syntax());
        let error = self.explain(halt, form.map(|(_, form)| form.fields), problem.syntax().choices);
        self.grammar.stage = Stage::Stopped;
        Err(error)
    }

    /// Words a halt. `fields` are those of the operation at hand, if its code is a known one.
    #[cold]
    fn explain(
        &self,
        halt: Halt,
        fields: Option<&'static [u8]>,
        choices: &'static str,
    ) -> InputError {
        let Self { lexer, tokens, grammar } = self;
        let (start, in_array) = (grammar.next, grammar.stage == Stage::Array);
        let field = |offset| grammar.field(offset, fields.unwrap_or_default());

        // A word among the tokens that wait is the cause of the wait.
        let first_number = start + usize::from(field(0) == Field::Operation);
        let halt = match (halt, tokens.first_word(first_number, tokens.len)) {
            (Halt::Waiting, Some(word)) => Halt::Word(word - start),
            _ => halt,
        };
        let (offset, fault) = match halt {
            Halt::Word(0) if field(0) == Field::Operation => {
                (0, Fault::UnknownOperation { found: lexer.quote(tokens, start), choices })
            }
            Halt::Word(offset) => (offset, lexer.blame(tokens, start + offset, field(offset))),
            Halt::Rejected(Rejection { field: offset, rule }) => (
                offset,
                Fault::Broken { field: field(offset), found: tokens.value(start + offset), rule },
            ),
            Halt::Length if in_array => {
                return InputError {
                    line: grammar.array_line + 1,
                    fault: Fault::ArrayLength { len: grammar.len },
                };
            }
            Halt::Length => (0, Fault::OperationLength { fields: fields.unwrap_or_default() }),
            Halt::Waiting => {
                let offset = tokens.len - start;
                (offset, Fault::Ended { field: field(offset), left: grammar.operations_left })
            }
            Halt::Surplus => (0, Fault::Surplus),
            Halt::Stopped => (0, Fault::Stopped),
        };
        InputError { line: tokens.line_of(start + offset) + 1, fault }
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}
