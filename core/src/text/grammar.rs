//! Tokens to records: the header, the array, then the operations.

use super::tokens::MOST_FIELDS;
use super::{Field, Form, Problem, Record, Rejection, Rule, Syntax, Tokens};
use crate::log;

/// How many operations ahead of the running one memory is asked for.
const LOOKAHEAD: usize = 12;
/// Arrays up to this long stay in the cache, and need no looking ahead.
const CACHED_LEN: usize = 1 << 17;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Header,
    Array,
    Operations,
    Stopped,
}

/// Why the grammar cannot go on. The parser words it, from the record that starts at `next`.
#[derive(Clone, Copy)]
pub enum Halt {
    /// The record is not all there yet.
    Waiting,
    /// A token is at fault, as `rejection` says.
    Rejected,
    /// The record should end its line, and does not.
    Length,
    Surplus,
    Stopped,
}

#[derive(Clone)]
pub struct Grammar {
    pub stage: Stage,
    /// Whether records must finish at line ends.
    by_lines: bool,
    /// The first token not yet used.
    pub next: usize,
    pub len: usize,
    elements_read: usize,
    pub array_line: u64,
    pub operations_left: u64,
    /// Kept here so that a `Halt` fits a register, which saves stack and flash.
    pub rejection: Rejection,
}

/// What comes after the queued tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    More,
    /// The input has ended, which does for the line end of the last record.
    Nothing,
}

impl Grammar {
    pub const START: Self = Self {
        stage: Stage::Header,
        by_lines: false,
        next: 0,
        len: 0,
        elements_read: 0,
        array_line: 0,
        operations_left: 0,
        rejection: Rejection::word(0),
    };

    /// Runs every record that is all there.
    pub fn run<P: Problem + ?Sized>(
        &mut self,
        tokens: &Tokens,
        sequel: Sequel,
        problem: &mut P,
        answer: &mut impl FnMut(i64),
    ) -> Result<(), Halt> {
        if self.stage == Stage::Stopped {
            return Err(Halt::Stopped);
        }
        if self.stage == Stage::Header {
            self.header(tokens, sequel, problem)?;
        }
        if self.stage == Stage::Array {
            self.array(tokens, sequel, problem)?;
        }
        if cfg!(feature = "simd") {
            self.run_whole_records(tokens, sequel, problem, answer)?;
        }
        while self.operations_left > 0 {
            self.operation(tokens, sequel, problem, answer)?;
        }
        if self.next < tokens.len { Err(Halt::Surplus) } else { Ok(()) }
    }

    /// Runs operations while the compiler can see that each is whole, and looks ahead of them.
    #[inline(always)]
    fn run_whole_records<P: Problem + ?Sized>(
        &mut self,
        tokens: &Tokens,
        sequel: Sequel,
        problem: &mut P,
        answer: &mut impl FnMut(i64),
    ) -> Result<(), Halt> {
        let (mut ahead, mut due) = (self.next, LOOKAHEAD);
        while self.operations_left > 0 && tokens.holds_record_at(self.next) {
            if self.len > CACHED_LEN {
                for _ in 0..core::mem::replace(&mut due, 1) {
                    ahead += prefetch(tokens, ahead, problem);
                }
            }
            self.operation(tokens, sequel, problem, answer)?;
        }
        Ok(())
    }

    /// The name of the token `offset` past `next`, given the fields of the operation there.
    pub fn field(&self, stage: Stage, offset: usize, fields: &[u8]) -> Field {
        let named = |names: &[u8], index| {
            names.get(index).map_or(Field::LineEnd, |&name: &u8| Field::Named(name))
        };
        match stage {
            Stage::Header => named(b"NQ", offset),
            Stage::Array if self.elements_read + offset < self.len => {
                Field::Element(self.elements_read + offset + 1)
            }
            Stage::Array => Field::LineEnd,
            _ => offset.checked_sub(1).map_or(Field::Operation, |index| named(fields, index)),
        }
    }

    fn header<P: Problem + ?Sized>(
        &mut self,
        tokens: &Tokens,
        sequel: Sequel,
        problem: &mut P,
    ) -> Result<(), Halt> {
        // The header waits for what follows Q, which sets the layout.
        if tokens.len < 2 || tokens.len == 2 && !tokens.ends_line(1) && sequel == Sequel::More {
            return Err(Halt::Waiting);
        }
        let header = self.record(tokens, 0, 2)?;
        let (len, operations) = (header.number(0), header.number(1));
        let signs = header.between(0, 0, i64::MAX).and_then(|_| header.between(1, 0, i64::MAX));
        self.accept(signs.and_then(|_| problem.begin(header)))?;
        log::debug!("text: {=i64} elements, {=i64} operations", len, operations);
        self.len = usize::try_from(len).unwrap_or(usize::MAX);
        self.operations_left = operations as u64;
        self.by_lines = tokens.ends_line(1);
        self.stage = if len > 0 { Stage::Array } else { Stage::Operations };
        self.next = 2;
        Ok(())
    }

    fn array<P: Problem + ?Sized>(
        &mut self,
        tokens: &Tokens,
        sequel: Sequel,
        problem: &mut P,
    ) -> Result<(), Halt> {
        if self.elements_read == 0 {
            self.array_line = tokens.line_of(self.next);
        }
        // The last element stays queued until what follows it is known.
        let count = (tokens.len - self.next).min(self.len - self.elements_read - 1);
        self.elements(tokens, count, problem)?;
        self.check_end(tokens, 1, sequel, self.operations_left == 0)?;
        self.elements(tokens, 1, problem)?;
        self.stage = Stage::Operations;
        Ok(())
    }

    fn elements<P: Problem + ?Sized>(
        &mut self,
        tokens: &Tokens,
        count: usize,
        problem: &mut P,
    ) -> Result<(), Halt> {
        let (start, end) = (self.next, self.next + count);
        let word = tokens.first_word(start, end);
        self.accept(
            problem.extend(tokens.values.get(start..word.unwrap_or(end)).unwrap_or_default()),
        )?;
        self.accept(word.map_or(Ok(()), |word| Err(Rejection::word(word - start))))?;
        self.elements_read += count;
        self.next = end;
        Ok(())
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn operation<P: Problem + ?Sized>(
        &mut self,
        tokens: &Tokens,
        sequel: Sequel,
        problem: &mut P,
        answer: &mut impl FnMut(i64),
    ) -> Result<(), Halt> {
        if self.next >= tokens.len {
            return Err(Halt::Waiting);
        }
        let unknown = Rejection { field: 0, rule: Rule::OneOf(problem.syntax().choices) };
        let (code, form) = self.accept(form(tokens, self.next, problem.syntax()).ok_or(unknown))?;
        let length = 1 + form.fields.len().min(MOST_FIELDS);
        self.check_end(tokens, length, sequel, self.operations_left == 1)?;
        let record = self.record(tokens, 1, length)?;
        if let Some(value) = self.accept(problem.apply(code, record))? {
            answer(value);
        }
        self.operations_left -= 1;
        self.next += length;
        Ok(())
    }

    #[inline(always)]
    fn accept<T>(&mut self, verdict: Result<T, Rejection>) -> Result<T, Halt> {
        verdict.map_err(|rejection| {
            self.rejection = rejection;
            Halt::Rejected
        })
    }

    /// Checks that the next `length` tokens are there and finish a record.
    fn check_end(
        &self,
        tokens: &Tokens,
        length: usize,
        sequel: Sequel,
        is_last: bool,
    ) -> Result<(), Halt> {
        let end = self.next + length;
        let ends_well = || !self.by_lines || tokens.ends_line(end - 1);
        if end < tokens.len {
            return if ends_well() { Ok(()) } else { Err(Halt::Length) };
        }
        // At the end of input, any record but the last may have been cut short in its last number.
        let finished =
            end == tokens.len && if sequel == Sequel::More { ends_well() } else { is_last };
        if finished { Ok(()) } else { Err(Halt::Waiting) }
    }

    /// The next `length` tokens, which must be numbers from `first_number` on.
    fn record<'a>(
        &mut self,
        tokens: &'a Tokens,
        first_number: usize,
        length: usize,
    ) -> Result<Record<'a>, Halt> {
        match tokens.first_word(self.next + first_number, self.next + length) {
            Some(word) => self.accept(Err(Rejection::word(word - self.next))),
            None => Ok(Record(tokens.values.get(self.next..).unwrap_or_default())),
        }
    }
}

/// The code and the form of the operation that starts at token `index`.
pub fn form(tokens: &Tokens, index: usize, syntax: &Syntax) -> Option<(usize, &'static Form)> {
    let forms = syntax.forms;
    let choice = if tokens.is_word(index) {
        let letter = tokens.letter(index)?.to_ascii_uppercase();
        forms.iter().position(|form| form.letter == Some(letter))?
    } else {
        usize::try_from(tokens.value(index).wrapping_sub(1)).ok()?
    };
    forms.get(choice).map(|form| (choice + 1, form))
}

/// Asks for the memory of the operation that starts at token `index`. Returns its length.
fn prefetch<P: Problem + ?Sized>(tokens: &Tokens, index: usize, problem: &P) -> usize {
    problem.prefetch(tokens.value(index + 1));
    // A branch on the kind of operation would cost more than a needless prefetch.
    problem.prefetch(tokens.value(index + 2));
    form(tokens, index, problem.syntax()).map_or(0, |(_, form)| 1 + form.fields.len())
}
