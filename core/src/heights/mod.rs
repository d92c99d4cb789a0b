//! Add to a range; count, bound, sum and rank its elements.
//!
//! The array is cut into *blocks* of about √N elements. Each has a [`frame`], with its least and
//! its greatest element. An element is stored as a *residual*: a small integer that differs from
//! it by the same amount throughout the block.
//!
//! ```text
//! elements    510 530 520 500 | 903 900 906 901 |  75  95  70  80
//! frames         500..=530    |    900..=906    |     70..=95
//! residuals    -6  14   4 -16 |  -1  -4   2  -3 |  -8  12 -13  -3
//! ```
//!
//! Adding 7 to all but the first element changes three residuals, and moves the other two frames.
//! Counting those at least 520 settles the last two blocks by their frames. The first *straddles*
//! the threshold, so its residuals are scanned, or searched if the [`ledger`] has had them sorted.
//!
//! [`blocks`] lays all that out, and [`read`] and [`write`](mod@write) work on it, for one type of
//! residual. [`packing`] chooses that type, and [`update`] changes it as the elements need.

mod blocks;
mod frame;
mod kernel;
mod ledger;
mod packing;
mod rank;
mod read;
mod update;
mod write;

use core::ops::{Bound, Range, RangeBounds};

use num_traits::ConstZero;

use crate::array::{self, Layout};
use crate::bounds::Bounds;
use crate::simd::{Simd, dispatch};
use crate::sizes::{HEIGHTS_SHARE, HEIGHTS_SPARE};
use crate::{Array, Buffer, Element, Error, Inline, Kind, Storage, View};
use blocks::{Blocks, Plan};
use ledger::Ledger;
use packing::{Packing, Width, with_blocks};

/// Up to `N` integers: add to a range; count, bound, sum and rank its elements.
///
/// ```
/// let mut heights = rangekit_core::Heights::<i32, 8>::new();
/// heights.load([10, 30, 20])?;
/// heights.add(1.., 5)?;
/// assert_eq!(heights.count_at_least(.., 25)?, 2);
/// assert_eq!(heights.count_within(.., 10..30)?, 2);
/// assert_eq!((heights.min(..)?, heights.max(..)?), (Some(10), Some(35)));
/// assert_eq!(heights.sum(1..)?, 60);
/// assert_eq!(heights.first_at_least(.., 11)?, Some(1));
/// assert_eq!(heights.nth_smallest(.., 1)?, Some(25));
/// # Ok::<(), rangekit_core::Error>(())
/// ```
pub type Heights<T, const N: usize> = Array<HeightsKind<T>, Inline<HeightsKind<T>, N>>;

/// [`Heights`] of any capacity, behind a reference.
pub type HeightsView<T> = Array<HeightsKind<T>, View<HeightsKind<T>>>;

/// [`Heights`] in a buffer of the caller's.
pub type HeightsIn<T, B> = Array<HeightsKind<T>, Buffer<HeightsKind<T>, B>>;

/// The [`Kind`] of [`Heights`].
#[derive(Clone, Debug)]
pub struct HeightsKind<T: Element> {
    /// No element is further from zero. While that fits `T`, no update can overflow.
    peak: T::Size,
    ledger: Ledger,
    packing: Packing,
}

type Open<'a, T> = array::Open<'a, HeightsKind<T>, Plan>;
type OpenMut<'a, T> = array::OpenMut<'a, HeightsKind<T>, Plan>;

/// Each call on a range fails with [`Error::OutOfBounds`] unless the range lies within the array.
impl<T: Element, S: Storage<HeightsKind<T>> + ?Sized> Array<HeightsKind<T>, S> {
    /// Adds `amount` to each element of `range`, and then does as [`optimize`](Self::optimize).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::Overflow`] exactly when some sum does not fit `T`.
    pub fn add(&mut self, range: impl RangeBounds<usize>, amount: T) -> Result<(), Error> {
        self.add_range(self.resolve(range)?, amount)
    }

    /// How many elements of `range` are at least `threshold`.
    pub fn count_at_least(
        &self,
        range: impl RangeBounds<usize>,
        threshold: T,
    ) -> Result<usize, Error> {
        Ok(self.count(self.resolve(range)?, threshold))
    }

    /// How many elements of `range` lie within `values`.
    pub fn count_within(
        &self,
        range: impl RangeBounds<usize>,
        values: impl RangeBounds<T>,
    ) -> Result<usize, Error> {
        let range = self.resolve(range)?;
        let at_least = |value| self.count(range.clone(), value);
        let above = |value: T| value.checked_add(&T::one()).map_or(0, at_least);
        let from_start = match values.start_bound() {
            Bound::Included(&value) => at_least(value),
            Bound::Excluded(&value) => above(value),
            Bound::Unbounded => range.len(),
        };
        let past_end = match values.end_bound() {
            Bound::Included(&value) => above(value),
            Bound::Excluded(&value) => at_least(value),
            Bound::Unbounded => 0,
        };
        Ok(from_start.saturating_sub(past_end))
    }

    /// The least element of `range`, or `None` if it is empty.
    pub fn min(&self, range: impl RangeBounds<usize>) -> Result<Option<T>, Error> {
        Ok(self.bounds(self.resolve(range)?).map(|bounds| bounds.low))
    }

    /// The greatest element of `range`, or `None` if it is empty.
    pub fn max(&self, range: impl RangeBounds<usize>) -> Result<Option<T>, Error> {
        Ok(self.bounds(self.resolve(range)?).map(|bounds| bounds.high))
    }

    /// The sum of `range`: an `i64` of `i32` elements, or an `i128` of `i64`. It cannot overflow.
    pub fn sum(&self, range: impl RangeBounds<usize>) -> Result<T::Sum, Error> {
        let range = self.resolve(range)?;
        Ok(dispatch!(_ => with_blocks!(self.open(), |blocks| blocks.sum(range))))
    }

    /// The index in the array of the first element of `range` that is at least `threshold`.
    pub fn first_at_least(
        &self,
        range: impl RangeBounds<usize>,
        threshold: T,
    ) -> Result<Option<usize>, Error> {
        let range = self.resolve(range)?;
        Ok(with_blocks!(self.open(), |blocks| blocks.first_at_least(range, threshold)))
    }

    /// The element at index `n` if `range` were sorted, or `None` if it has no more than `n`.
    pub fn nth_smallest(
        &self,
        range: impl RangeBounds<usize>,
        n: usize,
    ) -> Result<Option<T>, Error> {
        let range = self.resolve(range)?;
        let Some(wanted @ 1..) = range.len().checked_sub(n) else { return Ok(None) };
        let count = |guess| self.count(range.clone(), guess);
        let select = |bounds| rank::select(bounds, range.len(), wanted, count);
        Ok(self.bounds(range.clone()).map(select))
    }

    /// Sorts some of the blocks that recent counts had to scan, if that pays. It changes no answer.
    ///
    /// [`add`](Self::add) does this itself. Call it between counts in a long run without updates.
    /// It costs O(1) when there is nothing to do.
    #[inline(always)]
    pub fn optimize(&mut self) {
        let plan = self.open().plan;
        if self.state.packing.is_due::<T>(plan) {
            self.narrow();
        }
        if self.state.ledger.has_missed() {
            self.sort_missed();
        }
    }

    fn bounds(&self, range: Range<usize>) -> Option<Bounds<T>> {
        (!range.is_empty()).then(|| with_blocks!(self.open(), |blocks| blocks.bounds(range)))
    }

    #[inline(never)]
    fn count(&self, range: Range<usize>, threshold: T) -> usize {
        dispatch!(simd => self.count_on(simd, range, threshold))
    }

    /// As [`count_at_least`](Self::count_at_least), for a `range` that has been resolved.
    #[inline(always)]
    pub(crate) fn count_on(&self, simd: impl Simd, range: Range<usize>, threshold: T) -> usize {
        let (count, effort) = with_blocks!(self.open(), |all| all.count(simd, range, threshold));
        self.state.ledger.earn(effort);
        count
    }
}

impl<T: Element> Kind for HeightsKind<T> {
    type Element = T;
    type State = T;
}

impl<T: Element> Layout<T, T> for HeightsKind<T> {
    type Plan = Plan;
    type Share = [T::Quarter; HEIGHTS_SHARE];
    type Spare = [T; HEIGHTS_SPARE];
    type Cursor = ();

    const EMPTY: Self =
        Self { peak: T::Size::ZERO, ledger: Ledger::new(), packing: Packing::START };

    #[inline(always)]
    fn plan(capacity: usize) -> Plan {
        Plan::new(capacity)
    }

    #[inline(always)]
    fn write(array: OpenMut<T>, start: usize, values: &[T]) {
        array.write(start, values);
    }

    #[inline]
    fn read(array: Open<T>, index: usize, (): &mut ()) -> T {
        with_blocks!(array, |blocks| blocks.get(index))
    }

    fn truncated(array: OpenMut<T>) {
        let block = array.plan.block_of(array.len);
        if array.plan.start_of(block) < array.len {
            with_blocks!(array, |mut blocks| blocks.measure(block));
        }
    }
}
