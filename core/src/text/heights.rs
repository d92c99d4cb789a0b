//! `1 L R W`, or `M`, adds; `2 L R C`, or `A`, counts.

use super::{Form, Problem, Record, Rejection, Syntax};
use crate::{Array, Element, HeightsKind, Storage};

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

impl<T: Element, S: Storage<HeightsKind<T>>> Problem for Array<HeightsKind<T>, S> {
    fn syntax(&self) -> &'static Syntax {
        &Syntax::HEIGHTS
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        self.begin_text(header)
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        self.extend_integers(elements)
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn apply(&mut self, code: usize, operation: Record) -> Result<Option<i64>, Rejection> {
        let (range, number) = (operation.range(self.len)?, operation.element(3)?);
        if code == 1 {
            self.add(range, number).map(|()| None).or(Err(Rejection::overflow::<T>()))
        } else {
            self.optimize();
            Ok(self.count_at_least(range, number).ok().map(|count| count as i64))
        }
    }
}
