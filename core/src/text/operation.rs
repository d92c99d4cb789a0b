//! Typed operations: one enum a problem.

use core::ops::RangeInclusive;

use super::{Numbers, Outcome, Record, Rejection, Rule, Syntax};
use crate::simd::{Simd, dispatch};
use crate::{Array, Error, Kind, Storage};

/// The operations of one problem, as an enum. Its indices count from 0, though the text's
/// positions count from 1.
///
/// ```
/// use rangekit_core::text::{HeightsOperation, Operation};
///
/// let mut heights = rangekit_core::Heights::<i32, 8>::try_from(&[10, 20, 30][..])?;
/// let count = HeightsOperation::CountAtLeast { range: 0..3, threshold: 15 };
/// assert_eq!(count.emit(), [2, 1, 3, 15]);
/// assert_eq!(count.apply(&mut heights), Ok(Some(2)));
/// # Ok::<(), rangekit_core::Error>(())
/// ```
pub trait Operation: Run<<Self as Operation>::Kind> {
    /// The structure that they act on.
    type Kind: Kind;

    /// How they are written.
    const SYNTAX: &'static Syntax;

    /// The operation with this `code` and these fields, on an array of `len` elements.
    fn parse(code: usize, record: Record, len: usize) -> Result<Self, Rejection>;

    /// The numbers that it is written as.
    fn emit(&self) -> Numbers;

    /// Runs the operation, and returns its answer if it is a query. A refusal changes nothing.
    fn apply(self, array: &mut Array<Self::Kind, impl Storage<Self::Kind> + ?Sized>) -> Outcome {
        dispatch!(simd => self.run(simd, array))
    }
}

pub(crate) trait Run<K: Kind>: Sized {
    /// As [`Operation::apply`]. It is forced inline, so that a whole batch needs one dispatch.
    fn run(self, simd: impl Simd, array: &mut Array<K, impl Storage<K> + ?Sized>) -> Outcome;
}

/// A [`Kind`] that has a text format. Its arrays are each a [`Problem`](super::Problem).
pub trait Solvable: Kind<Element: TryFrom<i64> + bytemuck::Pod> {
    /// Its operations.
    type Operation: Operation<Kind = Self>;

    /// The numbers that can be elements.
    const ELEMENTS: RangeInclusive<i64>;
}

/// Why an array of `len` elements of type `T` has refused an operation with `error`.
#[inline(always)]
pub fn rejection<T>(error: Error, len: usize) -> Rejection {
    let bits = 8 * size_of::<T>() as u32;
    match error {
        Error::Overflow => Rejection { field: 0, rule: Rule::NoOverflow { bits } },
        _ => Rejection { field: 1, rule: Rule::Position { len } },
    }
}

/// The position that is written for `index`.
pub fn position(index: usize) -> i64 {
    (index as i64).wrapping_add(1)
}
