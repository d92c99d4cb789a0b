//! `1 L R W`, or `M`, adds; `2 L R C`, or `A`, counts.

use core::ops::{Range, RangeInclusive};

use super::operation::{Run, position, rejection};
use super::{Form, Numbers, Operation, Outcome, Record, Rejection, Solvable, Syntax};
use crate::simd::Simd;
use crate::{Array, Element, HeightsKind, Storage};

/// An operation of the heights problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "the fields are the arguments of the calls")]
pub enum HeightsOperation<T> {
    /// `1 L R W`, or `M L R W`.
    Add { range: Range<usize>, amount: T },
    /// `2 L R C`, or `A L R C`.
    CountAtLeast { range: Range<usize>, threshold: T },
}

impl Syntax {
    /// The operations of the heights problem.
    pub const HEIGHTS: Self = Self {
        forms: &[
            Form { letter: Some(b'M'), fields: b"LRW" },
            Form { letter: Some(b'A'), fields: b"LRC" },
        ],
        choices: "1, 2, M or A",
    };
}

impl<T: Element> Operation for HeightsOperation<T> {
    type Kind = HeightsKind<T>;

    const SYNTAX: &'static Syntax = &Syntax::HEIGHTS;

    #[inline(always)]
    fn parse(code: usize, record: Record, len: usize) -> Result<Self, Rejection> {
        Ok(match code {
            1 => Self::Add { range: record.range(len)?, amount: record.element(3)? },
            2 => Self::CountAtLeast { range: record.range(len)?, threshold: record.element(3)? },
            _ => return Err(Self::SYNTAX.unknown_code()),
        })
    }

    fn emit(&self) -> Numbers {
        let (code, range, number) = match self {
            Self::Add { range, amount } => (1, range, *amount),
            Self::CountAtLeast { range, threshold } => (2, range, *threshold),
        };
        [code, position(range.start), range.end as i64, number.into()].into()
    }
}

impl<T: Element> Run<HeightsKind<T>> for HeightsOperation<T> {
    #[inline(always)]
    fn run(
        self,
        simd: impl Simd,
        array: &mut Array<HeightsKind<T>, impl Storage<HeightsKind<T>> + ?Sized>,
    ) -> Outcome {
        let len = array.len();
        let refuse = |error| rejection::<T>(error, len);
        match self {
            Self::Add { range, amount } => array.add_on(simd, range, amount).map(|()| None),
            Self::CountAtLeast { range, threshold } => {
                let range = array.resolve(range).map_err(refuse)?;
                array.optimize();
                Ok(Some(array.count_on(simd, range, threshold) as i64))
            }
        }
        .map_err(refuse)
    }
}

impl<T: Element> Solvable for HeightsKind<T> {
    type Operation = HeightsOperation<T>;

    const ELEMENTS: RangeInclusive<i64> = T::RANGE;
}
