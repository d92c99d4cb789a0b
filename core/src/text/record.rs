//! How operations are written, and the checks on their numbers that the problems share.

use core::ops::Range;

use super::Rule;
use crate::Element;
use crate::invariant::InBounds;

/// The most numbers in a record: a code and four fields.
pub const RECORD: usize = 5;

/// The code of an operation, and then its fields as they are written.
pub type Numbers = heapless::Vec<i64, RECORD>;

/// What comes of an operation: an answer if it is a query, or else why it was refused.
pub type Outcome = Result<Option<i64>, Rejection>;

/// The operations of a problem.
#[derive(Debug)]
pub struct Syntax {
    /// The operations with codes 1, 2 and so on.
    pub forms: &'static [Form],
    /// The codes and letters, listed for a message.
    pub choices: &'static str,
}

/// How an operation is written.
#[derive(Debug)]
pub struct Form {
    /// The capital letter that may stand for the code, in either case.
    pub letter: Option<u8>,
    /// The names of the fields after the code, one letter each. There are at most four.
    pub fields: &'static [u8],
}

/// The numbers of the header, or of an operation, whose fields count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a>(pub(super) &'a [i64; RECORD]);

/// A problem's reason for refusing a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The index of the field at fault.
    pub field: usize,
    /// The rule that it breaks.
    pub rule: Rule,
}

impl Record<'_> {
    /// The number in `field`, which the record must have.
    #[inline]
    pub fn number(self, field: usize) -> i64 {
        *self.0.at(field)
    }

    /// The number in `field`, which must be within `min..=max`.
    #[inline]
    pub fn between(self, field: usize, min: i64, max: i64) -> Result<i64, Rejection> {
        let value = Some(self.number(field)).filter(|value| (min..=max).contains(value));
        value.ok_or(Rejection { field, rule: Rule::Between { min, max } })
    }

    /// The index of the position in `field`, in an array of `len` elements.
    #[inline]
    pub fn index(self, field: usize, len: usize) -> Result<usize, Rejection> {
        let position = self.between(field, 1, len as i64);
        position
            .map(|position| position as usize - 1)
            .or(Err(Rejection { field, rule: Rule::Position { len } }))
    }

    /// The indices of the positions `L R` in fields 1 and 2, in an array of `len` elements.
    #[inline]
    pub fn range(self, len: usize) -> Result<Range<usize>, Rejection> {
        let first = self.index(1, len)?;
        let last = self.index(2, len)?;
        if first <= last {
            Ok(first..last + 1)
        } else {
            Err(Rejection { field: 2, rule: Rule::NotBefore { left: first + 1 } })
        }
    }

    #[inline]
    pub(super) fn element<T: Element>(self, field: usize) -> Result<T, Rejection> {
        let value = self.between(field, T::min_value().into(), T::max_value().into())?;
        Ok(T::wrap(value))
    }
}

impl Syntax {
    /// The form of the operation with this `code`.
    #[inline(always)]
    pub(super) fn form(&self, code: i64) -> Option<&'static Form> {
        self.forms.get(usize::try_from(code.wrapping_sub(1)).ok()?)
    }

    /// The code for which `letter` stands, or else 0.
    #[inline(always)]
    pub(super) fn code_of(&self, letter: u8) -> i64 {
        let capital = Some(letter.to_ascii_uppercase());
        (1..).zip(self.forms).map(|(code, form)| code * i64::from(form.letter == capital)).sum()
    }

    pub(super) fn unknown_code(&self) -> Rejection {
        Rejection { field: 0, rule: Rule::OneOf(self.choices) }
    }
}

impl Form {
    /// How many tokens the operation has, with its code.
    #[inline(always)]
    pub(super) fn tokens(&self) -> usize {
        RECORD.min(1 + self.fields.len())
    }
}
