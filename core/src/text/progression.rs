//! `1 L R K D` adds a progression; `2 P` prints an element.

use core::ops::{Range, RangeInclusive};

use super::operation::{Run, position, rejection};
use super::{Form, Numbers, Operation, Outcome, Record, Rejection, Solvable, Syntax};
use crate::simd::Simd;
use crate::{Array, Element, ProgressionKind, Storage};

/// An operation of the progression problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "the fields are the arguments of the calls")]
pub enum ProgressionOperation<T> {
    /// `1 L R K D`.
    Add { range: Range<usize>, first: T, step: T },
    /// `2 P`.
    Get { index: usize },
}

impl Syntax {
    /// The operations of the progression problem.
    pub const PROGRESSION: Self = Self {
        forms: &[Form { letter: None, fields: b"LRKD" }, Form { letter: None, fields: b"P" }],
        choices: "1 or 2",
    };
}

impl<T: Element> Operation for ProgressionOperation<T> {
    type Kind = ProgressionKind<T>;

    const SYNTAX: &'static Syntax = &Syntax::PROGRESSION;

    #[inline(always)]
    fn parse(code: usize, record: Record, len: usize) -> Result<Self, Rejection> {
        match code {
            1 => {
                let range = record.range(len)?;
                Ok(Self::Add { range, first: record.element(3)?, step: record.element(4)? })
            }
            2 => Ok(Self::Get { index: record.index(1, len)? }),
            _ => Err(Self::SYNTAX.unknown_code()),
        }
    }

    fn emit(&self) -> Numbers {
        match *self {
            Self::Add { ref range, first, step } => {
                [1, position(range.start), range.end as i64, first.into(), step.into()].into()
            }
            Self::Get { index } => [2, position(index)].into(),
        }
    }
}

impl<T: Element> Run<ProgressionKind<T>> for ProgressionOperation<T> {
    #[inline(always)]
    fn run(
        self,
        simd: impl Simd,
        array: &mut Array<ProgressionKind<T>, impl Storage<ProgressionKind<T>> + ?Sized>,
    ) -> Outcome {
        let outcome = match self {
            Self::Add { range, first, step } => {
                array.add_on(simd, range, first, step).map(|()| None)
            }
            Self::Get { index } => array.get_on(simd, index).map(|element| Some(element.into())),
        };
        outcome.map_err(|error| rejection::<T>(error, array.len()))
    }
}

impl<T: Element> Solvable for ProgressionKind<T> {
    type Operation = ProgressionOperation<T>;

    const ELEMENTS: RangeInclusive<i64> = T::RANGE;
}
