//! Add an arithmetic progression to a range; read an element.
//!
//! The [`cells`] hold the elements, in arithmetic that wraps. The [`guard`] refuses any update
//! after which an element would not fit, and that makes the wrapped sums exact.

mod cells;
mod guard;
mod kernel;
mod line;
mod terms;

use core::ops::{Range, RangeBounds};

use crate::array::{self, Layout, Words};
use crate::simd::{Simd, dispatch};
use crate::sizes::PROGRESSION_SPARE;
use crate::tree::Tree;
use crate::{Array, Buffer, Element, Error, Inline, Kind, Storage, View};
use cells::{Cells, Cursor};
use guard::{Guard, Watch, Zones};
use terms::Terms;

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

/// A [`Progression`] of any capacity, behind a reference.
pub type ProgressionView<T> = Array<ProgressionKind<T>, View<ProgressionKind<T>>>;

/// A [`Progression`] in a buffer of the caller's.
pub type ProgressionIn<T, B> = Array<ProgressionKind<T>, Buffer<ProgressionKind<T>, B>>;

/// The [`Kind`] of [`Progression`].
#[derive(Clone, Debug)]
pub struct ProgressionKind<T: Element>(Guard<T>);

impl<T: Element, S: Storage<ProgressionKind<T>> + ?Sized> Array<ProgressionKind<T>, S> {
    /// Adds `first`, `first + step`, `first + 2 * step` and so on to the elements of `range`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`], or [`Error::Overflow`] exactly when some sum does not fit `T`. The
    /// terms themselves need not fit.
    #[inline]
    pub fn add(&mut self, range: impl RangeBounds<usize>, first: T, step: T) -> Result<(), Error> {
        self.add_range(self.resolve(range)?, first, step)
    }

    #[inline]
    fn add_range(&mut self, range: Range<usize>, first: T, step: T) -> Result<(), Error> {
        dispatch!(simd => self.add_on(simd, range, first, step))
    }

    #[inline(always)]
    pub(crate) fn add_on(
        &mut self,
        simd: impl Simd,
        range: Range<usize>,
        first: T,
        step: T,
    ) -> Result<(), Error> {
        let range = self.resolve(range)?;
        if range.is_empty() {
            return Ok(());
        }
        let terms = Terms { range, first, step };
        let zones = self.open().plan.zones;
        let is_audited = !self.state.0.absorb(zones, &terms);
        if is_audited {
            // Copies, so that the usual path keeps the terms in registers.
            self.check(terms.clone())?;
        }
        let mut array = self.open_mut();
        Cells::cut(array.plan.tree, &mut array.words).add(simd, &terms);
        if is_audited {
            self.renew(terms.clone());
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self, terms: Terms<T>) -> Result<(), Error> {
        let (cells, watch) = layout(self.open_mut());
        watch.check(&cells, &terms)
    }

    #[cold]
    #[inline(never)]
    fn renew(&mut self, terms: Terms<T>) {
        let (cells, mut watch) = layout(self.open_mut());
        watch.renew(&cells, &terms);
    }

    #[inline(always)]
    pub(crate) fn get_on(&self, simd: impl Simd, index: usize) -> Result<T, Error> {
        self.check_index(index)?;
        Ok(cells(self.open()).get(simd, index))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    tree: Tree,
    zones: Zones,
}

type Open<'a, T> = array::Open<'a, ProgressionKind<T>, Plan>;
type OpenMut<'a, T> = array::OpenMut<'a, ProgressionKind<T>, Plan>;

#[inline(always)]
fn cells<T: Element>(mut array: Open<'_, T>) -> Cells<T, &[u64]> {
    Cells::cut(array.plan.tree, &mut array.words)
}

#[inline(always)]
fn layout<T: Element>(array: OpenMut<'_, T>) -> (Cells<T, &mut [u64]>, Watch<'_, T>) {
    let OpenMut { len, state, plan: Plan { tree, zones }, mut words } = array;
    let cells = Cells::cut(tree, &mut words);
    (cells, Watch { guard: &mut state.0, zones, bounds: words.cut(zones.count), len })
}

impl<T: Element> Kind for ProgressionKind<T> {
    type Element = T;
    type State = T;
}

impl<T: Element> Layout<T, T> for ProgressionKind<T> {
    type Plan = Plan;
    type Share = [T; 2];
    type Spare = [T; PROGRESSION_SPARE];
    type Cursor = Cursor<T>;

    const EMPTY: Self = Self(Guard::EMPTY);

    #[inline(always)]
    fn plan(capacity: usize) -> Plan {
        Plan { tree: Tree::new(capacity, kernel::LEAF), zones: Zones::new(capacity) }
    }

    #[inline(always)]
    fn write(array: OpenMut<T>, start: usize, values: &[T]) {
        if array.len == 0 {
            *array.state = Self::EMPTY;
        }
        let (mut cells, mut watch) = layout(array);
        dispatch!(_ => {
            watch.observe(start, values);
            cells.write(start, values);
        });
    }

    #[inline(always)]
    fn read(array: Open<T>, index: usize, cursor: &mut Cursor<T>) -> T {
        cells(array).read(index, cursor)
    }

    #[inline(always)]
    fn prefetch(array: Open<T>, index: usize) {
        cells(array).prefetch(index);
    }
}
