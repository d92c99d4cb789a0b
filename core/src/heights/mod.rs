//! Add to a range; count the elements at or above a threshold.
//!
//! The array is cut into blocks, each with a *frame*: its bounds, and a window of values relative
//! to which its elements are stored as 16-bit digits. Adding to a whole block moves its frame. A
//! count settles most blocks by their bounds. It scans the first digits, the *keys*, of those that
//! straddle the threshold, or searches a sorted copy of the keys if the ledger has found that
//! worth keeping.

mod block;
mod codes;
mod count;
mod frame;
mod layout;
mod ledger;
mod overflow;
mod width;
mod window;

use core::ops::{Bound, Range, RangeBounds};

use num_traits::ConstZero;

use crate::array::Layout;
use crate::kernel::{self, GROUP, dispatch};
use crate::{Array, Buffer, Element, Error, Inline, Storage};
use frame::Frame;
use layout::Plan;
use ledger::Ledger;
use width::{Width, dispatch_width};

/// Up to `N` integers: add to a range, count the elements at or above a threshold.
///
/// Costs are given in terms of the block width B: 32, or with the `simd` feature 256 or 1,024.
///
/// ```
/// let mut heights = rangekit_core::Heights::<i32, 8>::new();
/// heights.load([10, 20, 30])?;
/// heights.add(1.., 5)?;
/// assert_eq!(heights.count_at_least(.., 25)?, 2);
/// assert_eq!(heights.count_within(.., 10..30)?, 2);
/// # Ok::<(), rangekit_core::Error>(())
/// ```
pub type Heights<T, const N: usize> = Array<HeightsKind<T>, Inline<HeightsKind<T>, N>>;

/// [`Heights`] in a buffer of the caller's.
pub type HeightsIn<T, B> = Array<HeightsKind<T>, Buffer<HeightsKind<T>, B>>;

/// The [`Kind`](crate::Kind) of [`Heights`].
#[derive(Clone)]
pub struct HeightsKind<T: Element> {
    /// No bound of a block is further from zero. While that fits `T`, no update can overflow.
    peak: T::Unsigned,
    ledger: Ledger,
    width: Width,
}

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    /// Adds `amount` to each element of `range`. O(N / B + B), and then it does as
    /// [`optimize`](Self::optimize).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::Overflow`] exactly when some sum does not fit `T`.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn add(&mut self, range: impl RangeBounds<usize>, amount: T) -> Result<(), Error> {
        let range = self.resolve(range)?;
        self.add_amount(range, amount)
    }

    /// How many elements of `range` are at least `threshold`.
    ///
    /// O(N / B + B), plus O(log B) for each block that has elements on both sides of the
    /// threshold. Such a block costs O(B) instead until it has been sorted, or if one of its
    /// elements is so near the threshold that 16 bits of the block's spread cannot part them.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn count_at_least(
        &self,
        range: impl RangeBounds<usize>,
        threshold: T,
    ) -> Result<usize, Error> {
        Ok(self.count(self.resolve(range)?, threshold))
    }

    /// How many elements of `range` lie within `values`, at the cost of two
    /// [`count_at_least`](Self::count_at_least) calls.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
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

    /// Sorts some of the blocks that recent counts had to scan, if that pays. It changes no answer.
    ///
    /// [`add`](Self::add) does this itself. Call it between counts in a long run without updates.
    /// It costs O(1) when there is nothing to do, and sorts at most 4 blocks, or 64 with `simd`.
    /// With `simd` and a capacity up to 2^18, its first work after a `load` is instead one pass
    /// over the array, which joins blocks of 256 into blocks of 1,024.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn optimize(&mut self) {
        for block in self.state.ledger.take_missed().rev() {
            if !self.state.width.is_wide() {
                return self.widen();
            }
            if self.frame(block).is_none_or(|frame| frame.is_sorted)
                || !self.state.ledger.buy_sort()
            {
                break;
            }
            if let Some(frames) = self.frames_mut().get_mut(block / GROUP) {
                Frame::mark_sorted(frames, block);
            }
            self.sort(block, false);
        }
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn add_amount(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        self.permit(range.clone(), amount)?;
        dispatch_width!(self.state.width, |simd, width| {
            let (head, blocks, tail) = width.split(range);
            kernel::raise(simd, self.frames_mut(), blocks, amount);
            self.add_part(simd, width, head, amount);
            self.add_part(simd, width, tail, amount);
        });
        self.optimize();
        Ok(())
    }
}

impl<T: Element> Layout for HeightsKind<T> {
    type Element = T;
    type Plan = Plan;
    type Share = [T; 2];
    type Spare = [[T; 2]; if cfg!(feature = "simd") { 48 } else { 5 }];

    const EMPTY: Self =
        Self { peak: T::Unsigned::ZERO, ledger: Ledger::new(), width: Width::NARROW };

    #[inline(always)]
    fn plan(capacity: usize) -> (Plan, usize) {
        Plan::new::<T>(capacity)
    }

    fn append<S: Storage<Self>>(array: &mut Array<Self, S>, values: &[T]) {
        if array.is_empty() {
            array.state.width = Width::for_capacity(array.capacity());
        }
        dispatch!(_ => array.append_part(values));
    }

    #[cfg_attr(not(feature = "simd"), inline(never))]
    fn read<S: Storage<Self>>(array: &Array<Self, S>, index: usize) -> T {
        let frame = array.frame(array.state.width.block_of(index));
        frame.map_or(T::ZERO, |frame| array.decode::<1>(frame.window, index)[0])
    }

    fn write<S: Storage<Self>>(array: &mut Array<Self, S>, index: usize, value: T) {
        // The difference may not fit `T`. It then takes up to three steps, none of which overflows.
        loop {
            let step = value.saturating_sub(Self::read(array, index));
            if step == T::ZERO || array.add_amount(index..index + 1, step).is_err() {
                break;
            }
        }
    }
}
