//! Tokens to *records*: the header, each element of the array, and each operation.
//!
//! This is the definition of the format, and the source of every message.

use super::lexer::{Lexer, Token};
use super::record::RECORD;
use super::{Fault, Field, InputError, Problem, Record, Rejection, Rule, Syntax};
use crate::invariant::InBounds;
use crate::log;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Header,
    Array,
    Operations,
    Stopped,
}

/// Why the input cannot go on. It is small, which saves stack; [`Grammar::fail`] words it.
#[derive(Clone, Copy)]
pub enum Halt {
    /// A number of the record is at fault, as the grammar's `rejection` says.
    Rejected,
    /// The lexer's token is no number.
    Word,
    /// The record should end its line, and does not.
    Length,
    Ended,
    Surplus,
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Grammar {
    pub lexer: Lexer,
    pub stage: Stage,
    /// Whether the array and each operation must finish at a line end.
    pub by_lines: bool,
    pub len: usize,
    pub elements_read: usize,
    pub operations_left: u64,
    /// The record so far: how many numbers it has, each of them, and the line of each.
    count: usize,
    numbers: [i64; RECORD],
    lines: [u64; RECORD],
    array_line: u64,
    rejection: Rejection,
}

impl Grammar {
    pub const START: Self = Self {
        lexer: Lexer::START,
        stage: Stage::Header,
        by_lines: false,
        len: 0,
        elements_read: 0,
        operations_left: 0,
        count: 0,
        numbers: [0; RECORD],
        lines: [0; RECORD],
        array_line: 0,
        rejection: Rejection { field: 0, rule: Rule::Integer },
    };

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Operations && self.operations_left == 0
    }

    pub fn is_between_records(&self) -> bool {
        self.count == 0 && self.lexer.is_idle()
    }

    /// Reads from the front of `input`, and returns whether a record is now ready. If not, it has
    /// read everything. If `is_end`, there is no more input after this.
    pub fn read(&mut self, input: &mut &[u8], is_end: bool, syntax: &Syntax) -> Result<bool, Halt> {
        if self.stage == Stage::Stopped {
            return Err(Halt::Stopped);
        }
        loop {
            let is_whole = self.count == self.tokens(syntax);
            if is_whole && !self.awaits_line_end(is_end) {
                return Ok(true);
            }
            match self.lexer.peek(input, is_end) {
                Some(Token::LineEnd) if is_whole => {
                    self.by_lines = true;
                    return Ok(true);
                }
                Some(Token::LineEnd) => {}
                Some(_) if is_whole && self.stage == Stage::Header => return Ok(true),
                Some(_) if is_whole => return Err(Halt::Length),
                Some(_) if self.is_done() => return Err(Halt::Surplus),
                Some(Token::Number(number)) => self.push(number, syntax)?,
                Some(Token::Word) => self.push_word(syntax)?,
                None if !is_end || self.is_done() => return Ok(false),
                // Any record but the last may have been cut short in its last number.
                None if is_whole && self.is_last() => return Ok(true),
                None => return Err(Halt::Ended),
            }
        }
    }

    /// Reads the spaces and line ends at the front of `input`, which is all that is left of it.
    /// Returns whether anything else follows.
    pub fn has_token(&mut self, input: &mut &[u8]) -> bool {
        loop {
            match self.lexer.peek(input, true) {
                Some(Token::LineEnd) => {}
                token => return token.is_some(),
            }
        }
    }

    /// Gives the record that is ready to `problem`, and moves past it. Returns any answer.
    #[inline(always)]
    pub fn run_record<P: Problem + ?Sized>(
        &mut self,
        problem: &mut P,
    ) -> Result<Option<i64>, Halt> {
        let [first, ..] = &self.numbers;
        let verdict = match self.stage {
            Stage::Header => problem.begin(Record(&self.numbers)).map(|()| None),
            Stage::Array => problem.extend(core::slice::from_ref(first)).map(|()| None),
            Stage::Operations | Stage::Stopped => {
                problem.apply(*first as usize, Record(&self.numbers))
            }
        };
        let answer = verdict.map_err(|rejection| self.reject(rejection))?;
        self.advance();
        Ok(answer)
    }

    fn advance(&mut self) {
        match self.stage {
            Stage::Header => {
                log::debug!(
                    "text: {=i64} elements, {=i64} operations",
                    self.numbers[0],
                    self.numbers[1]
                );
                self.len = usize::try_from(self.numbers[0]).unwrap_or(usize::MAX);
                self.operations_left = self.numbers[1] as u64;
            }
            Stage::Array => self.elements_read += 1,
            Stage::Operations | Stage::Stopped => self.operations_left -= 1,
        }
        self.stage = if self.elements_read < self.len { Stage::Array } else { Stage::Operations };
        self.count = 0;
    }

    /// The fewest bytes that can finish the input.
    pub fn bytes_wanted(&self) -> u64 {
        self.operations_left.saturating_add((self.len - self.elements_read) as u64).max(1)
    }

    /// How many tokens the record has, as far as is known.
    fn tokens(&self, syntax: &Syntax) -> usize {
        match self.stage {
            Stage::Header => 2,
            Stage::Operations if self.count > 0 => 1 + self.fields(syntax).len().min(RECORD - 1),
            _ => 1,
        }
    }

    fn fields(&self, syntax: &Syntax) -> &'static [u8] {
        syntax.form(self.numbers[0]).map_or(&[], |form| form.fields)
    }

    /// Whether what follows the record matters. After Q it sets the layout, if records are to come.
    fn awaits_line_end(&self, is_end: bool) -> bool {
        match self.stage {
            Stage::Header => self.numbers[0] | self.numbers[1] != 0,
            _ => self.elements_read + 1 >= self.len && (self.by_lines || is_end),
        }
    }

    fn is_last(&self) -> bool {
        self.operations_left == u64::from(self.stage == Stage::Operations)
    }

    fn push(&mut self, number: i64, syntax: &Syntax) -> Result<(), Halt> {
        *self.numbers.at_mut(self.count) = number;
        let line = self.lines.at_mut(self.count);
        *line = self.lexer.line;
        if self.stage == Stage::Array && self.elements_read == 0 {
            self.array_line = self.lexer.line;
        }
        self.count += 1;
        self.lexer.take();
        if self.stage == Stage::Header && number < 0 {
            let rule = Rule::Between { min: 0, max: i64::MAX };
            return Err(self.reject(Rejection { field: self.count - 1, rule }));
        }
        if self.stage == Stage::Operations && syntax.form(self.numbers[0]).is_none() {
            return Err(self.reject(syntax.unknown_code()));
        }
        Ok(())
    }

    fn push_word(&mut self, syntax: &Syntax) -> Result<(), Halt> {
        let code = syntax.code_of(self.lexer.letter());
        let start = if self.stage == Stage::Array { self.array_line } else { self.lines[0] };
        let has_begun = self.count > 0 || self.stage == Stage::Array && self.elements_read > 0;
        match code {
            0 => Err(Halt::Word),
            _ if self.stage == Stage::Operations && !has_begun => self.push(code, syntax),
            // The next operation has begun on a later line, so this record is too short.
            _ if self.by_lines && has_begun && start < self.lexer.line => Err(Halt::Length),
            _ => Err(Halt::Word),
        }
    }

    pub fn reject(&mut self, rejection: Rejection) -> Halt {
        self.rejection = rejection;
        Halt::Rejected
    }

    /// The name of token `offset` of the record.
    fn field(&self, offset: usize, syntax: &Syntax) -> Field {
        let named =
            |names: &[u8], index| names.get(index).copied().map_or(Field::LineEnd, Field::Named);
        match (self.stage, offset) {
            (Stage::Header, _) => named(b"NQ", offset),
            (Stage::Array, 0) => Field::Element(self.elements_read + 1),
            (Stage::Array, _) => Field::LineEnd,
            (_, 0) => Field::Operation,
            _ => named(self.fields(syntax), offset - 1),
        }
    }

    /// Stops the grammar, and says why.
    #[cold]
    pub fn fail(&mut self, halt: Halt, syntax: &Syntax) -> InputError {
        let Rejection { field: rejected, rule } = self.rejection;
        let offset =
            if matches!(halt, Halt::Rejected) { rejected.min(RECORD - 1) } else { self.count };
        let field = self.field(offset, syntax);
        let line = match halt {
            Halt::Rejected => *self.lines.at(offset),
            Halt::Length if self.stage == Stage::Array => self.array_line,
            Halt::Length => self.lines[0],
            _ => self.lexer.line,
        };
        let fault = match halt {
            Halt::Rejected if matches!(rule, Rule::NoOverflow { .. }) => Fault::Refused { rule },
            Halt::Rejected => Fault::BadNumber { field, found: *self.numbers.at(offset), rule },
            Halt::Word => {
                let (found, rule) = self.lexer.blame();
                let rule =
                    if field == Field::Operation { syntax.unknown_code().rule } else { rule };
                Fault::BadWord { field, found, rule }
            }
            Halt::Length if self.stage == Stage::Array => Fault::ArrayLength { len: self.len },
            Halt::Length => Fault::OperationLength { fields: self.fields(syntax) },
            Halt::Ended => Fault::Ended { field, left: self.operations_left },
            Halt::Surplus => Fault::Surplus,
            Halt::Stopped => Fault::Stopped,
        };
        self.stage = Stage::Stopped;
        InputError { line: line + 1, fault }
    }
}
