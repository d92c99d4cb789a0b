//! The push-style base of the text layer.

use super::grammar::{self, Grammar, Halt, Sequel, Stage};
use super::lexer::Lexer;
use super::{Fault, InputError, Problem, Rejection, Rule, Syntax, Tokens};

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
        chunk: &[u8],
        mut answer: impl FnMut(i64),
    ) -> Result<(), InputError> {
        self.advance(problem, chunk, Sequel::More, &mut answer)
            .map_err(|halt| self.fail(halt, problem.syntax()))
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
        self.advance(problem, &[], Sequel::Nothing, &mut answer)
            .map_err(|halt| self.fail(halt, problem.syntax()))
    }

    /// Reads `chunk` and runs its records. The error is the small one, to keep the stack shallow.
    pub(super) fn advance<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
        mut chunk: &[u8],
        sequel: Sequel,
        answer: &mut impl FnMut(i64),
    ) -> Result<(), Halt> {
        loop {
            match sequel {
                Sequel::More => self.lexer.read(&mut chunk, &mut self.tokens),
                Sequel::Nothing => self.lexer.end_token(&mut self.tokens),
            }
            match self.grammar.run(&self.tokens, sequel, problem, answer) {
                Err(Halt::Waiting) if sequel == Sequel::More && !self.lexer.is_stuck() => {}
                Ok(()) if sequel == Sequel::Nothing => self.grammar.stage = Stage::Stopped,
                outcome => outcome?,
            }
            self.tokens.discard(core::mem::take(&mut self.grammar.next));
            if chunk.is_empty() {
                return Ok(());
            }
        }
    }

    /// Stops the parser, and says why.
    #[cold]
    pub(super) fn fail(&mut self, halt: Halt, syntax: &'static Syntax) -> InputError {
        let Self { lexer, tokens, grammar } = self;
        let fields =
            grammar::form(tokens, grammar.next, syntax).map_or(&[][..], |(_, form)| form.fields);
        let stage = core::mem::replace(&mut grammar.stage, Stage::Stopped);
        let start = grammar.next;

        // A word among the tokens that wait is the cause of the wait.
        let word = tokens.first_word(start + usize::from(stage == Stage::Operations), tokens.len);
        let (halt, Rejection { field: offset, rule }) = match (halt, word) {
            (Halt::Waiting, Some(word)) => (Halt::Rejected, Rejection::word(word - start)),
            _ => (halt, grammar.rejection),
        };
        let offset = match halt {
            Halt::Rejected => offset,
            Halt::Waiting => tokens.len - start,
            _ => 0,
        };
        let (token, field) = (start + offset, grammar.field(stage, offset, fields));
        let mut line = tokens.line_of(token);
        let fault = match halt {
            Halt::Rejected if matches!(rule, Rule::NoOverflow { .. }) => Fault::Refused { rule },
            Halt::Rejected if tokens.is_word(token) => lexer.blame(tokens, token, field, rule),
            Halt::Rejected => Fault::BadNumber { field, found: tokens.value(token), rule },
            Halt::Length if stage == Stage::Array => {
                line = grammar.array_line;
                Fault::ArrayLength { len: grammar.len }
            }
            Halt::Length => Fault::OperationLength { fields },
            Halt::Waiting => Fault::Ended { field, left: grammar.operations_left },
            Halt::Surplus => Fault::Surplus,
            Halt::Stopped => Fault::Stopped,
        };
        InputError { line: line + 1, fault }
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}
