//! Add an arithmetic progression to a range; read an element.
//!
//! Cells above the leaves hold lines, and leaf cells hold plain values. An element is its leaf
//! cell plus the lines on its path, taken at its index. All of that wraps; the guard sees to it
//! that every element fits, which makes the wrapped sum exact.

mod bounds;
mod guard;
mod layout;
mod line;

use core::ops::{Range, RangeBounds};

use crate::array::Layout;
use crate::kernel::{self, FAN_OUT, Simd, dispatch};
use crate::storage::view_mut;
use crate::{Array, Buffer, Element, Error, Inline, Storage};
use bounds::Bounds;
use guard::Guard;
use layout::Plan;
use line::{Line, Terms};

/// Up to `N` integers: add an arithmetic progression to a range, read an element.
///
/// ```
/// let mut array = rangekit_core::Progression::<i32, 8>::new();
/// array.load([1, 2, 3, 4, 5])?;
/// array.add(1..4, 1, 2)?; // adds 1, 3 and 5
/// assert_eq!(array.get(2)?, 6);
/// # Ok::<(), rangekit_core::Error>(())
/// ```
pub type Progression<T, const N: usize> = Array<ProgressionKind<T>, Inline<ProgressionKind<T>, N>>;

/// A [`Progression`] in a buffer of the caller's.
pub type ProgressionIn<T, B> = Array<ProgressionKind<T>, Buffer<ProgressionKind<T>, B>>;

/// The [`Kind`](crate::Kind) of [`Progression`].
#[derive(Clone)]
pub struct ProgressionKind<T: Element>(Guard<T>);

impl<T: Element, S: Storage<ProgressionKind<T>>> Array<ProgressionKind<T>, S> {
    /// Adds `first`, `first + step`, `first + 2 * step` and so on to the elements of `range`.
    ///
    /// O(log N), and O(√N) now and then to rule out overflow. That happens on every call only for
    /// huge terms, or among elements near the ends of `T`. The crate's front page has the details.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::Overflow`] exactly when some sum does not fit `T`. The
    /// terms themselves need not fit.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn add(&mut self, range: impl RangeBounds<usize>, first: T, step: T) -> Result<(), Error> {
        let range = self.resolve(range)?;
        self.add_terms(range, Terms { first, step })
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn add_terms(&mut self, range: Range<usize>, terms: Terms<T>) -> Result<(), Error> {
        if range.is_empty() {
            return Ok(());
        }
        self.permit(range.clone(), terms)?;
        let line = Line::through(range.start, terms.first, terms.step);
        dispatch!(simd => {
            self.add_from(simd, range.start, 0, line);
            self.add_from(simd, range.end - 1, 1, line.negated());
        });
        Ok(())
    }

    /// Adds `line` to every element from `index + skip` on.
    #[cfg_attr(feature = "simd", inline(always))]
    fn add_from(&mut self, simd: impl Simd, index: usize, skip: usize, line: Line<T>) {
        let (tree, leaves, nodes) = self.cells_mut();
        for level in tree.levels() {
            let (node, slot) = level.locate(index);
            if let Some(node) = nodes.get_mut(node) {
                kernel::add_line(simd, node, slot + 1, [line.intercept, line.slope]);
            }
        }
        if let Some(leaf) = leaves.get_mut(index / FAN_OUT) {
            let slot = index % FAN_OUT;
            kernel::add_ramp(simd, leaf, slot + skip, line.at(index - slot), line.slope);
        }
    }

    /// The elements of `range`, which starts a leaf, with their indices. It walks the tree once a
    /// leaf.
    fn sweep(&self, range: Range<usize>) -> impl Iterator<Item = (usize, T)> {
        let mut line = Line::ZERO;
        range.map(move |index| {
            if index % FAN_OUT == 0 {
                line = self.line_above(index);
            }
            (index, self.leaf_cell(index).plus(line.at(index)))
        })
    }

    /// The sum of the lines on the path to `index`.
    #[cfg_attr(feature = "simd", inline(always))]
    fn line_above(&self, index: usize) -> Line<T> {
        let (nodes, mut sum) = (self.nodes(), Line::<T>::ZERO);
        for level in self.storage.plan().tree.levels() {
            let (node, slot) = level.locate(index);
            if let Some([intercepts, slopes]) = nodes.get(node) {
                sum = Line {
                    intercept: sum.intercept.plus(intercepts[slot]),
                    slope: sum.slope.plus(slopes[slot]),
                };
            }
        }
        sum
    }
}

impl<T: Element> Layout for ProgressionKind<T> {
    type Element = T;
    type Plan = Plan;
    type Share = [T; 2];
    type Spare = [[T; 2]; if cfg!(feature = "simd") { 16 } else { 5 }];

    const EMPTY: Self = Self(Guard::EMPTY);

    #[inline(always)]
    fn plan(capacity: usize) -> (Plan, usize) {
        Plan::new::<T>(capacity)
    }

    fn append<S: Storage<Self>>(array: &mut Array<Self, S>, values: &[T]) {
        let new = array.len..array.len + values.len();
        array.len = new.end;
        dispatch!(_ => {
            array.observe(new.clone(), Bounds::of(values));
            let (tree, leaves, nodes) = array.cells_mut();
            tree.grow(leaves, nodes, new.clone());
            // Past the length, each leaf cell cancels the lines above it.
            let cells = leaves.as_flattened_mut().get_mut(new).unwrap_or_default();
            cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = cell.plus(value));
        });
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn read<S: Storage<Self>>(array: &Array<Self, S>, index: usize) -> T {
        array.leaf_cell(index).plus(array.line_above(index).at(index))
    }

    fn write<S: Storage<Self>>(array: &mut Array<Self, S>, index: usize, value: T) {
        array.observe(index..index + 1, Bounds::of(&[value]));
        let above = array.line_above(index).at(index);
        if let Some(cell) = view_mut(array.storage.words_mut(), 0).get_mut(index) {
            *cell = value.minus(above);
        }
    }
}
