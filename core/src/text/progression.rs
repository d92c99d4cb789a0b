//! `1 L R K D` adds a progression; `2 P` prints an element.

use super::{Form, Problem, Record, Rejection, Syntax};
use crate::{Array, Element, ProgressionKind, Storage};

impl Syntax {
    /// The operations of the progression problem.
    pub const PROGRESSION: Self = Self {
        forms: &[Form { letter: None, fields: b"LRKD" }, Form { letter: None, fields: b"P" }],
        choices: "1 or 2",
    };
}

impl<T: Element, S: Storage<ProgressionKind<T>>> Problem for Array<ProgressionKind<T>, S> {
    fn syntax(&self) -> &'static Syntax {
        &Syntax::PROGRESSION
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        self.begin_text(header)
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        self.extend_integers(elements)
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn apply(&mut self, code: usize, operation: Record) -> Result<Option<i64>, Rejection> {
        if code == 1 {
            let added =
                self.add(operation.range(self.len)?, operation.element(3)?, operation.element(4)?);
            added.map(|()| None).or(Err(Rejection::overflow::<T>()))
        } else {
            Ok(self.get(operation.index(1, self.len)?).ok().map(T::into))
        }
    }

    fn prefetch(&self, position: i64) {
        self.prefetch_index((position as usize).wrapping_sub(1).min(self.len));
    }
}
