//! Turn and mirror a range of polygons; locate a vertex.
//!
//! Any history of turns and mirrors comes to one [`motion`], whatever the number of sides. The
//! [`cells`] keep the motion of every polygon, and only a query divides by the sides.

mod cells;
mod kernel;
mod motion;
mod polygon;

use core::num::NonZero;
use core::ops::{Range, RangeBounds};

use crate::array::{self, Layout};
use crate::simd::{Simd, dispatch};
use crate::sizes::{FAN_OUT, POLYGONS_SPARE};
use crate::tree::Tree;
use crate::{Array, Buffer, Error, Inline, Kind, Storage, View, log};
use cells::Cells;
pub(crate) use motion::Motion;
pub use polygon::Polygon;

/// Up to `N` regular polygons: turn and mirror a range of them, locate a vertex.
///
/// An element is a polygon's number of sides; [`polygon`](Array::polygon) gives its whole state.
/// Places are numbered clockwise from 0, and vertex `v` starts in place `v`. With an odd number of
/// sides, place 0 is at the top. With an even number, places 0 and 1 are the top pair, left and
/// right of the vertical axis.
///
/// ```
/// let mut polygons = rangekit_core::Polygons::<8>::new();
/// polygons.load([2, 5, 8])?;
/// polygons.turn(.., 2)?;
/// polygons.mirror(..)?;
/// assert_eq!(polygons.place_of(1, 2)?, 1);
/// assert_eq!(polygons.vertex_at(1, 1)?, 2);
/// # Ok::<(), rangekit_core::Error>(())
/// ```
pub type Polygons<const N: usize> = Array<PolygonsKind, Inline<PolygonsKind, N>>;

/// [`Polygons`] of any capacity, behind a reference.
pub type PolygonsView = Array<PolygonsKind, View<PolygonsKind>>;

/// [`Polygons`] in a buffer of the caller's.
pub type PolygonsIn<B> = Array<PolygonsKind, Buffer<PolygonsKind, B>>;

/// The [`Kind`] of [`Polygons`].
#[derive(Clone, Debug)]
pub struct PolygonsKind {
    /// Updates since the motions were last made small.
    updates: u32,
}

/// So many turns of 2^31 places shift a polygon by 2^61, half of what a motion holds.
const UPDATES_BETWEEN_REDUCTIONS: u32 = 1 << 30;

impl<S: Storage<PolygonsKind> + ?Sized> Array<PolygonsKind, S> {
    /// Turns each polygon of `range` clockwise by `places`, or anticlockwise if that is negative.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn turn(&mut self, range: impl RangeBounds<usize>, places: i32) -> Result<(), Error> {
        self.apply(self.resolve(range)?, Motion::turn(places.into()))
    }

    /// Mirrors each polygon of `range` in the vertical axis.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn mirror(&mut self, range: impl RangeBounds<usize>) -> Result<(), Error> {
        self.apply(self.resolve(range)?, Motion::MIRROR)
    }

    /// The place where `vertex` of the polygon at `index` is now.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] or [`Error::NoSuchVertex`].
    #[inline(always)]
    pub fn place_of(&self, index: usize, vertex: u32) -> Result<u32, Error> {
        self.locate(index, vertex).map(|(sides, motion)| motion.place_of(vertex, sides))
    }

    /// The vertex that is now in `place` of the polygon at `index`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] or [`Error::NoSuchVertex`].
    #[inline]
    pub fn vertex_at(&self, index: usize, place: u32) -> Result<u32, Error> {
        self.locate(index, place).map(|(sides, motion)| motion.inverse().place_of(place, sides))
    }

    /// The polygon at `index`, with its turns and mirrors.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn polygon(&self, index: usize) -> Result<Polygon, Error> {
        self.check_index(index).map(|()| Cells::cut(self.open()).polygon(index))
    }

    /// The polygons in order, with their turns and mirrors.
    pub fn polygons(&self) -> impl DoubleEndedIterator<Item = Polygon> + ExactSizeIterator + Clone {
        self.states()
    }

    /// Replaces the polygon at `index` with one that may be turned and mirrored.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn set_polygon(&mut self, index: usize, polygon: Polygon) -> Result<(), Error> {
        self.check_index(index).map(|()| Cells::cut(self.open_mut()).set_polygon(index, polygon))
    }

    fn apply(&mut self, range: Range<usize>, motion: Motion) -> Result<(), Error> {
        dispatch!(simd => self.apply_on(simd, range, motion))
    }

    #[inline(always)]
    pub(crate) fn apply_on(
        &mut self,
        simd: impl Simd,
        range: Range<usize>,
        motion: Motion,
    ) -> Result<(), Error> {
        let range = self.resolve(range)?;
        Cells::cut(self.open_mut()).apply(simd, range, motion);
        self.state.updates += 1;
        if self.state.updates == UPDATES_BETWEEN_REDUCTIONS {
            self.reduce();
        }
        Ok(())
    }

    /// Replaces each motion with a small one that leaves its polygon where it is.
    #[cold]
    fn reduce(&mut self) {
        log::debug!("polygons: reducing the turns of {=usize} polygons", self.len());
        self.state.updates = 0;
        let indices = 0..self.len();
        let mut cells = Cells::cut(self.open_mut());
        indices.for_each(|index| cells.set_polygon(index, cells.polygon(index)));
    }

    /// The sides and the motion of the polygon at `index`, which must have `vertex`.
    #[inline(always)]
    fn locate(&self, index: usize, vertex: u32) -> Result<(NonZero<u32>, Motion), Error> {
        self.check_index(index)?;
        let cells = Cells::cut(self.open());
        let sides = cells.sides(index);
        if vertex >= sides.get() {
            return Err(Error::NoSuchVertex);
        }
        Ok((sides, cells.motion(index)))
    }
}

type Open<'a> = array::Open<'a, PolygonsKind, Tree>;
type OpenMut<'a> = array::OpenMut<'a, PolygonsKind, Tree>;

impl Kind for PolygonsKind {
    type Element = u32;
    type State = Polygon;
}

impl Layout<u32, Polygon> for PolygonsKind {
    type Plan = Tree;
    type Share = [u64; 2];
    type Spare = [u64; POLYGONS_SPARE];
    type Cursor = ();

    const EMPTY: Self = Self { updates: 0 };

    #[inline(always)]
    fn plan(capacity: usize) -> Tree {
        Tree::new(capacity, FAN_OUT)
    }

    #[inline]
    fn admit(sides: u32) -> Result<(), Error> {
        Polygon::new(sides).map(drop)
    }

    #[inline(always)]
    fn write(array: OpenMut, start: usize, sides: &[u32]) {
        Cells::cut(array).write(start, sides, Motion::STILL);
    }

    #[inline(always)]
    fn element(array: Open, index: usize, (): &mut ()) -> u32 {
        Cells::cut(array).sides(index).get()
    }

    fn read(array: Open, index: usize, (): &mut ()) -> Polygon {
        Cells::cut(array).polygon(index)
    }

    #[cfg(feature = "serde")]
    fn restore(array: OpenMut, index: usize, polygon: Polygon) {
        Cells::cut(array).set_polygon(index, polygon);
    }

    #[inline(always)]
    fn prefetch(array: Open, index: usize) {
        Cells::cut(array).prefetch(index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each round stands for a full count of the largest turns. Unreduced, the third would wrap.
    #[test]
    fn reduction_keeps_long_histories_exact() {
        let shift = i64::from(UPDATES_BETWEEN_REDUCTIONS) << 31;
        let mut polygons = Polygons::<100>::new();
        polygons.load([7, 1_000_003, u32::MAX, 2, 10].repeat(20)).unwrap();
        polygons.mirror(..).unwrap();
        for round in 1..=20 {
            polygons.apply(1..100, Motion::turn(shift)).unwrap();
            polygons.state.updates = UPDATES_BETWEEN_REDUCTIONS - 2;
            for updates in [UPDATES_BETWEEN_REDUCTIONS - 1, 0] {
                polygons.turn(1..100, 1).unwrap();
                assert_eq!(polygons.state.updates, updates);
            }
            for (index, sides) in polygons.iter().enumerate().skip(1) {
                let mirrored = -i128::from(sides % 2);
                let place = (round * i128::from(shift + 2) + mirrored).rem_euclid(sides.into());
                assert_eq!(polygons.place_of(index, 1), Ok(place as u32));
            }
        }
    }
}
