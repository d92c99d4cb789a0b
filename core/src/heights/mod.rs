//! Add to a range; count the elements at or above a threshold.
//!
//! The array is cut into blocks, each with a *frame*: its bounds, and a window of values relative
//! to which its elements are stored as 16-bit digits. Adding to a whole block moves its frame. A
//! count settles most blocks by their bounds. It scans the first digits, the *keys*, of those that
//! straddle the threshold, or searches a sorted copy of the keys if the ledger has found that
//! worth keeping.

mod block;
mod frame;
mod layout;
mod ledger;
mod sorted;

use core::ops::{Bound, Range, RangeBounds};

use crate::array::Layout;
use crate::element::Peak;
use crate::kernel::{self, BLOCK, SORT_COST, Simd, dispatch};
use crate::{Array, Buffer, Element, Error, Inline, Storage};
use layout::Offsets;
use ledger::Ledger;

/// Up to `N` integers: add to a range, count the elements at or above a threshold.
///
/// Costs are given in terms of the block width B: 64, or 1,024 with the `simd` feature.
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
pub type HeightsIn<T, B> = Array<HeightsKind<T>, Buffer<B>>;

/// The [`Kind`](crate::Kind) of [`Heights`].
#[derive(Clone)]
pub struct HeightsKind<T: Element> {
    peak: Peak<T>,
    ledger: Ledger,
}

impl<T: Element, S: Storage> Array<HeightsKind<T>, S> {
    /// Adds `amount` to each element of `range`. O(N / B + B), and then it does as
    /// [`optimize`](Self::optimize).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::Overflow`] exactly when some sum does not fit `T`.
    #[inline]
    pub fn add(&mut self, range: impl RangeBounds<usize>, amount: T) -> Result<(), Error> {
        let range = self.resolve(range)?;
        self.add_amount(range, amount)
    }

    /// How many elements of `range` are at least `threshold`.
    ///
    /// O(N / B + B), plus O(log B) for each block that has elements on both sides of the
    /// threshold. Such a block costs O(B) instead until it has been sorted, or if one of its
    /// elements is closer to the threshold than 1/16,384 of the block's spread.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    #[inline]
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
    /// It costs O(1) when there is nothing to do, and never more than the counts before it did.
    #[inline]
    pub fn optimize(&mut self) {
        for block in self.state.ledger.take_missed() {
            if !self.state.ledger.is_flush() {
                break;
            } else if !self.frame(block).1 {
                self.state.ledger.pay(SORT_COST);
                self.sort(block);
            }
        }
    }

    fn add_amount(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        self.state.peak = self.state.peak.raised(amount.magnitude());
        if !self.state.peak.fits() {
            self.check(range.clone(), amount)?;
        }
        let (parts, blocks) = split(range);
        dispatch!(simd => {
            for part in &parts {
                if !part.is_empty() {
                    self.add_part(simd, part.clone(), amount);
                }
            }
            let (lows, highs) = self.bounds_mut();
            kernel::raise(simd, lows, highs, blocks, amount);
        });
        self.optimize();
        Ok(())
    }

    /// Refuses an overflow. Otherwise, leaves whole blocks with bounds that can take `amount`.
    #[cold]
    fn check(&mut self, range: Range<usize>, amount: T) -> Result<(), Error> {
        for part in cut(range, BLOCK) {
            let block = part.start / BLOCK;
            let (frame, is_sorted) = self.frame(block);
            if frame.raised(amount).is_none() {
                let (low, high) = self.extremes(part.clone());
                let exact = frame.narrowed(low, high);
                exact.raised(amount).ok_or(Error::Overflow)?;
                if part.len() == BLOCK {
                    self.set_frame(block, exact, is_sorted);
                }
            }
        }
        Ok(())
    }

    fn count(&self, range: Range<usize>, threshold: T) -> usize {
        let (parts, blocks) = split(range);
        dispatch!(simd => {
            let mut count = self.count_blocks(simd, blocks, threshold);
            for part in &parts {
                if !part.is_empty() {
                    count += self.count_part(simd, part.clone(), threshold);
                }
            }
            count
        })
    }

    #[inline(always)]
    fn count_blocks(&self, simd: impl Simd, blocks: Range<usize>, threshold: T) -> usize {
        let (lows, highs) = self.bounds();
        let (mut straddling, mut below, mut first_missed) = (0, 0, blocks.end);
        let reaching = kernel::classify(
            simd,
            lows,
            highs,
            blocks.clone(),
            threshold,
            #[inline(always)]
            |block| {
                let (count, is_sorted) = self.count_below(simd, block, threshold);
                if !is_sorted {
                    first_missed = first_missed.min(block);
                }
                straddling += 1;
                below += count;
            },
        );
        self.state.ledger.earn(straddling);
        if first_missed < blocks.end {
            self.state.ledger.note_missed(first_missed..blocks.end);
        }
        reaching * BLOCK - below
    }
}

/// `range` as a part at either end, which may be empty, and the full blocks between them.
#[inline(always)]
fn split(range: Range<usize>) -> ([Range<usize>; 2], Range<usize>) {
    let head_end = range.start.next_multiple_of(BLOCK).min(range.end);
    let tail_start = (range.end / BLOCK * BLOCK).max(head_end);
    ([range.start..head_end, tail_start..range.end], head_end / BLOCK..tail_start / BLOCK)
}

/// `range`, cut at each multiple of `width`.
#[inline(always)]
fn cut(mut range: Range<usize>, width: usize) -> impl Iterator<Item = Range<usize>> {
    core::iter::from_fn(move || {
        let piece = range.start..range.end.min((range.start / width + 1) * width);
        range.start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

impl<T: Element> Layout for HeightsKind<T> {
    type Element = T;
    type Share = [T; 2];
    type Spare = [[T; 2]; if cfg!(feature = "simd") { 48 } else { 5 }];

    const EMPTY: Self = Self { peak: Peak::ZERO, ledger: Ledger::new() };

    fn words(capacity: usize) -> usize {
        Offsets::new::<T>(capacity).end
    }

    fn append<S: Storage>(array: &mut Array<Self, S>, mut values: &[T]) {
        dispatch!(_ => for part in cut(array.len..array.len + values.len(), BLOCK) {
            array.append_part(values.split_off(..part.len()).unwrap_or_default());
            let (frame, _) = array.frame(part.start / BLOCK);
            array.state.peak = array.state.peak.covering(frame.low).covering(frame.high);
        });
    }

    #[inline]
    fn read<S: Storage>(array: &Array<Self, S>, index: usize) -> T {
        let mut value = [T::ZERO];
        array.decode(array.frame(index / BLOCK).0, index..index + 1, &mut value);
        value[0]
    }

    fn write<S: Storage>(array: &mut Array<Self, S>, index: usize, value: T) {
        array.state.peak = array.state.peak.covering(value);
        let amount = value.minus(Self::read(array, index));
        dispatch!(simd => array.add_part(simd, index..index + 1, amount));
    }
}
