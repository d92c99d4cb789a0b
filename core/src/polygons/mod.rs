//! Turn and mirror a range of polygons; locate a vertex.
//!
//! Every cell holds a motion, and a polygon has undergone those on its path, from its leaf up to
//! the root. Motions do not commute, but nothing is pushed down: on its way to the leaves, a new
//! motion is rewritten to act before each cell that it passes.

mod layout;
mod motion;

use core::ops::{Range, RangeBounds};

use crate::array::Layout;
use crate::kernel::{self, FAN_OUT, Simd, dispatch};
use crate::tree::Tree;
use crate::{Array, Buffer, Error, Inline, Storage, log};
pub(crate) use motion::Motion;

/// Up to `N` regular polygons: turn and mirror a range of them, locate a vertex.
///
/// An element is a polygon's number of sides. Places are numbered clockwise from 0, and vertex `v`
/// starts in place `v`. With an odd number of sides, place 0 is at the top. With an even number,
/// places 0 and 1 are the top pair, left and right of the vertical axis.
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

/// [`Polygons`] in a buffer of the caller's.
pub type PolygonsIn<B> = Array<PolygonsKind, Buffer<PolygonsKind, B>>;

/// The [`Kind`](crate::Kind) of [`Polygons`].
#[derive(Clone)]
pub struct PolygonsKind {
    /// Turns since the shifts were last reduced.
    turns: u32,
}

/// So many turns of 2^31 places shift a polygon by 2^61, half of what a motion holds.
const TURNS_BETWEEN_REDUCTIONS: u32 = 1 << 30;

impl<S: Storage<PolygonsKind>> Array<PolygonsKind, S> {
    /// Turns each polygon of `range` clockwise by `places`, or anticlockwise if that is negative.
    ///
    /// O(log N). One call in 2^30 takes O(N log N), which keeps the turns from ever overflowing.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn turn(&mut self, range: impl RangeBounds<usize>, places: i32) -> Result<(), Error> {
        let range = self.resolve(range)?;
        if self.state.turns == TURNS_BETWEEN_REDUCTIONS {
            self.reduce();
        }
        self.state.turns += 1;
        self.apply(range, Motion::turn(places.into()));
        Ok(())
    }

    /// Mirrors each polygon of `range` in the vertical axis. O(log N).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`].
    pub fn mirror(&mut self, range: impl RangeBounds<usize>) -> Result<(), Error> {
        self.resolve(range).map(|range| self.apply(range, Motion::MIRROR))
    }

    /// The place where `vertex` of the polygon at `index` is now. O(log N).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] or [`Error::NoSuchVertex`].
    pub fn place_of(&self, index: usize, vertex: u32) -> Result<u32, Error> {
        let sides = self.sides_above(index, vertex)?;
        Ok(self.motion(index).place_of(vertex, sides))
    }

    /// The vertex that is now in `place` of the polygon at `index`. O(log N).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] or [`Error::NoSuchVertex`].
    pub fn vertex_at(&self, index: usize, place: u32) -> Result<u32, Error> {
        let sides = self.sides_above(index, place)?;
        Ok(self.motion(index).inverse().place_of(place, sides))
    }

    /// The sides of the polygon at `index`, which must be more than `vertex`.
    fn sides_above(&self, index: usize, vertex: u32) -> Result<u32, Error> {
        let sides = self.get(index)?;
        if vertex < sides { Ok(sides) } else { Err(Error::NoSuchVertex) }
    }

    fn apply(&mut self, range: Range<usize>, motion: Motion) {
        if !range.is_empty() {
            dispatch!(simd => self.apply_to_ends(simd, range, motion));
        }
    }

    /// Applies `motion` to every polygon from the start of `range`, and undoes it past the end.
    #[inline(always)]
    fn apply_to_ends(&mut self, simd: impl Simd, range: Range<usize>, motion: Motion) {
        let (tree, leaves, nodes) = self.cells_mut();
        let mirror = motion.mirror_mask();
        let mut ends = [(range.start, 0, motion), (range.end - 1, 1, motion.inverse())];
        for level in tree.levels() {
            for (index, _, motion) in &mut ends {
                let (node, slot) = level.locate(*index);
                if let Some(node) = nodes.get_mut(node) {
                    let passed = Motion(node[slot]);
                    kernel::compose(simd, node, slot + 1, mirror, *motion);
                    *motion = motion.before(passed, mirror);
                }
            }
        }
        for &(index, skip, motion) in &ends {
            if let Some(leaf) = leaves.get_mut(index / FAN_OUT) {
                kernel::compose(simd, leaf, index % FAN_OUT + skip, mirror, motion);
            }
        }
    }

    /// All that the polygon at `index` has undergone.
    #[cfg_attr(feature = "simd", inline(always))]
    fn motion(&self, index: usize) -> Motion {
        self.cell(index).then(self.motion_above(index))
    }

    /// The product of the motions above the leaf of `index`.
    #[cfg_attr(feature = "simd", inline(always))]
    fn motion_above(&self, index: usize) -> Motion {
        let tree = self.storage.plan();
        tree.levels().fold(Motion::STILL, |later, level| {
            self.cell(tree.leaves() * FAN_OUT + level.cell(index)).then(later)
        })
    }

    fn set_motion(&mut self, index: usize, motion: Motion) {
        let own = motion.then(self.motion_above(index).inverse());
        if let Some(cell) = self.cells_mut().1.as_flattened_mut().get_mut(index) {
            *cell = own.0;
        }
    }

    #[cold]
    fn reduce(&mut self) {
        log::debug!("polygons: reducing the turns of {=usize} polygons", self.len);
        for index in 0..self.len {
            self.set_motion(index, self.motion(index).reduced(PolygonsKind::read(self, index)));
        }
        self.state.turns = 0;
    }
}

impl Layout for PolygonsKind {
    type Element = u32;
    type Plan = Tree;
    type Share = [u64; 2];
    type Spare = [u64; if cfg!(feature = "simd") { 24 } else { 7 }];

    const EMPTY: Self = Self { turns: 0 };

    #[inline(always)]
    fn plan(capacity: usize) -> (Tree, usize) {
        layout::plan(capacity)
    }

    fn admit(sides: u32) -> Result<(), Error> {
        if sides > 0 { Ok(()) } else { Err(Error::NoSides) }
    }

    fn append<S: Storage<Self>>(array: &mut Array<Self, S>, sides: &[u32]) {
        let new = array.len..array.len + sides.len();
        array.len = new.end;
        array.write_sides(new.start, sides);
        let (tree, leaves, nodes) = array.cells_mut();
        tree.grow(leaves, nodes, new);
    }

    fn read<S: Storage<Self>>(array: &Array<Self, S>, index: usize) -> u32 {
        array.sides().get(index).copied().unwrap_or(0)
    }

    fn write<S: Storage<Self>>(array: &mut Array<Self, S>, index: usize, sides: u32) {
        array.write_sides(index, &[sides]);
        array.set_motion(index, Motion::STILL);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each round stands for a full count of the largest turns. Unreduced, the third would wrap.
    #[test]
    fn reduction_keeps_long_histories_exact() {
        let (sides, shift) = ([7, 1_000_003, u32::MAX], i64::from(TURNS_BETWEEN_REDUCTIONS) << 31);
        let mut polygons = Polygons::<99>::new();
        polygons.load(sides.repeat(33)).unwrap();
        polygons.mirror(..).unwrap();
        for round in 1..=20 {
            polygons.apply(1..99, Motion::turn(shift));
            polygons.state.turns = TURNS_BETWEEN_REDUCTIONS - 1;
            for turns in [TURNS_BETWEEN_REDUCTIONS, 1] {
                polygons.turn(1..99, 1).unwrap();
                assert_eq!(polygons.state.turns, turns);
            }
            for (index, sides) in polygons.iter().enumerate().skip(1) {
                let place = (round * i128::from(shift + 2) - 3).rem_euclid(sides.into());
                assert_eq!(polygons.place_of(index, 3), Ok(place as u32));
            }
        }
    }
}
