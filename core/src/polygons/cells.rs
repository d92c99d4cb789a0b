//! The [tree](crate::tree) of `Polygons`. Every cell holds a motion, and a polygon has undergone
//! those on its path, from its leaf up to the root. To move everything from element 6 on, the
//! motion goes into cells 6 and 7, and c and d.
//!
//! Motions do not commute, but nothing is pushed down. On its way to the leaves, a new motion is
//! rewritten to act before each cell that it passes: below a mirror, "turn by 3" is "turn by -3".

use core::num::NonZero;
use core::ops::Range;

use super::{Motion, Polygon, kernel};
use crate::array::{Opened, Words};
use crate::invariant::{Certain, InBounds};
use crate::simd::{self, Simd};
use crate::sizes::FAN_OUT;
use crate::tree::{Node, Tree};

pub struct Cells<W: Words> {
    tree: Tree,
    sides: W::Slice<u32>,
    leaves: W::Slice<Node<i64>>,
    nodes: W::Slice<Node<i64>>,
}

impl<W: Words> Cells<W> {
    #[inline(always)]
    pub fn cut(Opened { plan: tree, mut words, .. }: Opened<impl Sized, Tree, W>) -> Self {
        let leaves = words.cut(tree.leaves);
        Self { tree, leaves, nodes: words.cut(tree.nodes), sides: words.cut(tree.capacity) }
    }

    #[inline(always)]
    pub fn sides(&self, index: usize) -> NonZero<u32> {
        NonZero::new(*self.sides.at(index)).certain()
    }

    /// All that the polygon at `index` has undergone.
    #[inline(always)]
    pub fn motion(&self, index: usize) -> Motion {
        Motion(*self.leaves.as_flattened().at(index)).then(self.motion_above(index / FAN_OUT))
    }

    pub fn polygon(&self, index: usize) -> Polygon {
        Polygon::moved(self.sides(index), self.motion(index))
    }

    /// Starts loading what an operation at `index` will need from memory.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        simd::prefetch(&self.sides, index);
        simd::prefetch(&self.leaves, index / FAN_OUT);
        simd::prefetch(self.nodes.as_flattened(), self.tree.lowest_cell(index / FAN_OUT));
    }

    #[inline(always)]
    fn motion_above(&self, leaf: usize) -> Motion {
        let mut above = Motion::STILL;
        for (node, slot) in self.tree.path_up(leaf) {
            above = above.then(Motion(self.nodes.at(node)[slot]));
        }
        above
    }
}

impl Cells<&mut [u64]> {
    pub fn set_polygon(&mut self, index: usize, polygon: Polygon) {
        self.write(index, &[polygon.sides()], polygon.motion());
    }

    /// Overwrites the polygons from `start` on with ones of `sides` that have undergone `motion`.
    pub fn write(&mut self, start: usize, sides: &[u32], motion: Motion) {
        let mut own = motion;
        for (index, &sides) in (start..).zip(sides) {
            if index == start || index.is_multiple_of(FAN_OUT) {
                own = motion.then(self.motion_above(index / FAN_OUT).inverse());
            }
            *self.sides.at_mut(index) = sides;
            *self.leaves.as_flattened_mut().at_mut(index) = own.0;
        }
    }

    /// Applies `motion` to the polygons of `range`.
    #[inline(always)]
    pub fn apply(&mut self, simd: impl Simd, range: Range<usize>, motion: Motion) {
        if range.is_empty() {
            return;
        }
        let mirror = motion.mirror_mask();
        // For each end: its leaf, the first slot there to change, and the motion.
        let last = (range.end - 1) / FAN_OUT;
        let mut ends = [
            (range.start / FAN_OUT, range.start % FAN_OUT, motion),
            (last, range.end - last * FAN_OUT, motion.inverse()),
        ];
        for (first_cell, shift) in self.tree.levels_down() {
            for (leaf, _, motion) in &mut ends {
                let cell = first_cell + (*leaf >> shift);
                let node = self.nodes.at_mut(cell / FAN_OUT);
                let passed = Motion(node[cell % FAN_OUT]);
                kernel::compose(simd, node, cell % FAN_OUT + 1, mirror, *motion);
                *motion = motion.before(passed, mirror);
            }
        }
        for &(leaf, from, motion) in &ends {
            kernel::compose(simd, self.leaves.at_mut(leaf), from, mirror, motion);
        }
    }
}
