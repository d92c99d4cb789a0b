//! What the parser needs from a problem, and the checks that the problems share.

use core::ops::Range;

use num_traits::Bounded;

use super::Rule;
use crate::array::fill;
use crate::element::Word;
use crate::{Array, Element, Kind, Storage};

/// The meaning of an input. The three structures implement it.
///
/// The parser is generic over this trait. Firmware that solves several problems can pass
/// `&mut dyn Problem`, and so link one copy of the parser.
pub trait Problem {
    /// The operations and their fields.
    fn syntax(&self) -> &'static Syntax;

    /// Starts afresh from the header. Its fields are N at 0 and Q at 1; neither is negative.
    fn begin(&mut self, header: Record) -> Result<(), Rejection>;

    /// Takes the next elements of the array. A rejection's field is an index into them.
    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection>;

    /// Runs an operation of the given `code`, and returns its answer if it is a query.
    fn apply(&mut self, code: usize, operation: Record) -> Result<Option<i64>, Rejection>;

    /// Hints that an operation on the element at `position` is coming. It may be no valid one.
    fn prefetch(&self, _position: i64) {}
}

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
pub struct Record<'a>(pub(super) &'a [i64]);

/// A problem's reason for refusing a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The index of the field at fault.
    pub field: usize,
    /// The rule that it breaks.
    pub rule: Rule,
}

impl Record<'_> {
    /// The number in `field`.
    #[inline]
    pub fn number(self, field: usize) -> i64 {
        self.0.get(field).copied().unwrap_or(0)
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
        let (first, last) = (self.index(1, len)?, self.index(2, len)?);
        if first <= last {
            Ok(first..last + 1)
        } else {
            Err(Rejection { field: 2, rule: Rule::NotBefore { left: first + 1 } })
        }
    }

    pub(super) fn element<T: Element>(self, field: usize) -> Result<T, Rejection> {
        let value = self.between(field, T::min_value().into(), T::max_value().into())?;
        Ok(T::wrap(value as u64))
    }
}

impl Rejection {
    /// The first of `elements` that is outside `min..=max`, as an error.
    #[inline]
    fn unless_between(elements: &[i64], min: i64, max: i64) -> Result<(), Self> {
        let outside = elements.iter().position(|element| !(min..=max).contains(element));
        outside.map_or(Ok(()), |field| Err(Self { field, rule: Rule::Between { min, max } }))
    }

    /// A word where a number should be. The lexer knows what is wrong with it.
    pub(super) const fn word(field: usize) -> Self {
        Self { field, rule: Rule::Integer }
    }

    pub(super) fn overflow<T: Element>() -> Self {
        Self { field: 0, rule: Rule::NoOverflow { bits: T::WIDTH } }
    }
}

impl<K: Kind, S: Storage<K>> Array<K, S> {
    pub(super) fn begin_text(&mut self, header: Record) -> Result<(), Rejection> {
        self.clear();
        header.between(0, 0, self.capacity() as i64).map(drop)
    }

    /// Appends `elements`, each of which must be within `min..=max`, where `convert` is exact.
    pub(super) fn extend_text(
        &mut self,
        mut elements: &[i64],
        (min, max): (i64, i64),
        convert: impl Fn(i64) -> K::Element,
    ) -> Result<(), Rejection> {
        Rejection::unless_between(elements, min, max)?;
        let appended = self.extend(|batch| {
            let next = elements.split_off(..batch.len().min(elements.len())).unwrap_or_default();
            fill(batch, next.iter().map(|&element| convert(element)))
        });
        appended.or(Err(Rejection { field: 0, rule: Rule::Other("there is no room for it") }))
    }

    /// As [`extend_text`](Self::extend_text), for any value of the element type.
    pub(super) fn extend_integers(&mut self, elements: &[i64]) -> Result<(), Rejection>
    where
        K::Element: Element,
    {
        let limits = (K::Element::min_value().into(), K::Element::max_value().into());
        self.extend_text(elements, limits, |element| Word::wrap(element as u64))
    }
}
