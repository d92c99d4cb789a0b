//! `1 L R P` turns; `2 L R` mirrors; `3 X Y` prints the place of a vertex.

use core::ops::{Range, RangeInclusive};

use super::operation::{Run, position, rejection};
use super::{Form, Numbers, Operation, Outcome, Record, Rejection, Rule, Solvable, Syntax};
use crate::polygons::Motion;
use crate::simd::Simd;
use crate::{Array, PolygonsKind, Storage};

/// An operation of the polygons problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "the fields are the arguments of the calls")]
pub enum PolygonsOperation {
    /// `1 L R P`.
    Turn { range: Range<usize>, places: i32 },
    /// `2 L R`.
    Mirror { range: Range<usize> },
    /// `3 X Y`. Its answer counts from 1, as in the text.
    PlaceOf { index: usize, vertex: u32 },
}

impl Syntax {
    /// The operations of the polygons problem.
    pub const POLYGONS: Self = Self {
        forms: &[
            Form { letter: None, fields: b"LRP" },
            Form { letter: None, fields: b"LR" },
            Form { letter: None, fields: b"XY" },
        ],
        choices: "1, 2 or 3",
    };
}

impl Operation for PolygonsOperation {
    type Kind = PolygonsKind;

    const SYNTAX: &'static Syntax = &Syntax::POLYGONS;

    #[inline(always)]
    fn parse(code: usize, record: Record, len: usize) -> Result<Self, Rejection> {
        match code {
            1 => Ok(Self::Turn { range: record.range(len)?, places: record.element(3)? }),
            2 => Ok(Self::Mirror { range: record.range(len)? }),
            3 => {
                // No polygon has vertex `u32::MAX`, so `apply` refuses it, and knows the sides.
                let vertex = (record.number(2) as u64).wrapping_sub(1).min(u32::MAX.into()) as u32;
                Ok(Self::PlaceOf { index: record.index(1, len)?, vertex })
            }
            _ => Err(Self::SYNTAX.unknown_code()),
        }
    }

    fn emit(&self) -> Numbers {
        match *self {
            Self::Turn { ref range, places } => {
                [1, position(range.start), range.end as i64, places.into()].into()
            }
            Self::Mirror { ref range } => [2, position(range.start), range.end as i64].into(),
            Self::PlaceOf { index, vertex } => [3, position(index), i64::from(vertex) + 1].into(),
        }
    }
}

impl Run<PolygonsKind> for PolygonsOperation {
    #[inline(always)]
    fn run(
        self,
        simd: impl Simd,
        array: &mut Array<PolygonsKind, impl Storage<PolygonsKind> + ?Sized>,
    ) -> Outcome {
        let len = array.len();
        let refuse = |error| rejection::<u32>(error, len);
        let outcome = match self {
            Self::Turn { range, places } => {
                array.apply_on(simd, range, Motion::turn(places.into()))
            }
            Self::Mirror { range } => array.apply_on(simd, range, Motion::MIRROR),
            Self::PlaceOf { index, vertex } => {
                let sides = array.get(index).map_err(refuse)?;
                let place = array.place_of(index, vertex).map(|place| Some(i64::from(place) + 1));
                return place.or(Err(Rejection { field: 2, rule: Rule::Vertex { sides } }));
            }
        };
        outcome.map(|()| None).map_err(refuse)
    }
}

impl Solvable for PolygonsKind {
    type Operation = PolygonsOperation;

    const ELEMENTS: RangeInclusive<i64> = 1..=u32::MAX as i64;
}
