//! What the parser needs from a problem, and how each structure gives it.

use super::operation::Run;
use super::{Batch, Operation, Outcome, Record, Rejection, Rule, Solvable, Syntax};
use crate::invariant::Certain;
use crate::simd::dispatch;
use crate::{Array, Storage};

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
    fn apply(&mut self, code: usize, operation: Record) -> Outcome;

    /// Hints that an operation on the element at `position` is coming. It may be no valid one.
    fn prefetch(&self, _position: i64) {}

    /// Runs many operations, each as [`apply`](Self::apply) does. The structures do that faster
    /// than one call at a time, so a problem that only wraps one should pass this on too.
    fn apply_all(&mut self, batch: &mut Batch) {
        batch.run(self.syntax(), self, Self::prefetch, Self::apply);
    }
}

impl<K: Solvable, S: Storage<K> + ?Sized> Problem for Array<K, S> {
    #[inline(always)]
    fn syntax(&self) -> &'static Syntax {
        K::Operation::SYNTAX
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        self.clear();
        header.between(0, 0, self.capacity() as i64).map(drop)
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        let (min, max) = K::ELEMENTS.into_inner();
        if let Some(field) = elements.iter().position(|element| !(min..=max).contains(element)) {
            return Err(Rejection { field, rule: Rule::Between { min, max } });
        }
        let convert = |&element| K::Element::try_from(element).ok().certain();
        // Elements as wide as the numbers need no copy.
        let pushed = match size_of::<K::Element>() {
            8 => self.extend_from_slice(bytemuck::try_cast_slice(elements).ok().certain()),
            _ => self.push_all(elements.iter().map(convert)),
        };
        pushed.or(Err(Rejection { field: 0, rule: Rule::Other("there is no room for it") }))
    }

    fn apply_all(&mut self, batch: &mut Batch) {
        dispatch!(simd => batch.run(
            K::Operation::SYNTAX,
            self,
            Self::prefetch,
            #[inline(always)]
            |array, code, record| K::Operation::parse(code, record, array.len())?.run(simd, array),
        ));
    }

    fn apply(&mut self, code: usize, operation: Record) -> Outcome {
        K::Operation::parse(code, operation, self.len())?.apply(self)
    }

    #[inline(always)]
    fn prefetch(&self, position: i64) {
        K::prefetch(self.open(), (position as usize).wrapping_sub(1).min(self.len()));
    }
}
