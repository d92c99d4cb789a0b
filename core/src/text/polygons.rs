//! `1 L R P` turns; `2 L R` mirrors; `3 X Y` prints the place of a vertex.

use super::{Form, Problem, Record, Rejection, Rule, Syntax};
use crate::{Array, PolygonsKind, Storage};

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

impl<S: Storage<PolygonsKind>> Problem for Array<PolygonsKind, S> {
    fn syntax(&self) -> &'static Syntax {
        &Syntax::POLYGONS
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        self.begin_text(header)
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        self.extend_text(elements, (1, u32::MAX.into()), |sides| sides as u32)
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn apply(&mut self, code: usize, operation: Record) -> Result<Option<i64>, Rejection> {
        // Only bad bounds can make an update fail, and `range` has refused those.
        match code {
            1 => Ok(self.turn(operation.range(self.len)?, operation.element(3)?).ok().and(None)),
            2 => Ok(self.mirror(operation.range(self.len)?).ok().and(None)),
            _ => {
                let index = operation.index(1, self.len)?;
                let vertex = u32::try_from(operation.number(2).wrapping_sub(1)).unwrap_or(u32::MAX);
                match self.place_of(index, vertex) {
                    Ok(place) => Ok(Some(i64::from(place) + 1)),
                    Err(_) => Err(Rejection {
                        field: 2,
                        rule: Rule::Vertex { sides: self.get(index).unwrap_or(0) },
                    }),
                }
            }
        }
    }

    fn prefetch(&self, position: i64) {
        self.prefetch_index((position as usize).wrapping_sub(1).min(self.len));
    }
}
