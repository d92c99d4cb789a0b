//! The [tree](crate::tree) of `Polygons`. Every cell holds a motion, and a polygon has undergone
//! those on its path, from its leaf up to the root.
//!
//! Motions do not commute, but nothing is pushed down. On its way to the leaves, a new motion is
//! rewritten to act before each cell that it passes: below a mirror, "turn by 3" is "turn by -3".

use core::num::NonZero;
use core::ops::Range;

use super::kernel;
use super::motion::Motion;
use crate::array::Words;
use crate::invariant::{Certain, InBounds};
use crate::simd::{self, Simd};
use crate::sizes::FAN_OUT;
use crate::tree::{Node, Step, Tree};

pub struct Cells<W: Words> {
    tree: Tree,
    sides: W::Slice<u32>,
    leaves: W::Slice<Node<i64>>,
    nodes: W::Slice<Node<i64>>,
}

impl<W: Words> Cells<W> {
    #[inline(always)]
    pub fn cut(tree: Tree, mut words: W) -> Self {
        let sides = words.cut(tree.capacity);
        Self { tree, sides, leaves: words.cut(tree.leaves), nodes: words.cut(tree.nodes) }
    }

    #[inline(always)]
    pub fn sides(&self, index: usize) -> NonZero<u32> {
        NonZero::new(self.sides.at(index)).certain_or(|| NonZero::<u32>::MIN)
    }

    /// All that the polygon at `index` has undergone.
    #[inline(always)]
    pub fn motion(&self, index: usize) -> Motion {
        Motion(self.leaves.as_flattened().at(index)).then(self.motion_above(index / FAN_OUT))
    }

    /// Starts loading what an operation at `index` will need from memory.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        simd::prefetch(&self.sides, index);
        simd::prefetch(&self.leaves, index / FAN_OUT);
        for node in self.tree.lowest_nodes(index / FAN_OUT) {
            simd::prefetch(&self.nodes, node);
        }
    }

    #[inline(always)]
    fn motion_above(&self, leaf: usize) -> Motion {
        self.tree.path(leaf).fold(Motion::STILL, |later, Step { node, slot }| {
            Motion(self.nodes.as_flattened().at(node * FAN_OUT + slot)).then(later)
        })
    }
}

impl Cells<&mut [u64]> {
    /// Overwrites the polygons from `start` on with ones of `sides` that have undergone `motion`.
    pub fn write(&mut self, start: usize, sides: &[u32], motion: Motion) {
        let mut own = motion;
        for (index, &sides) in (start..).zip(sides) {
            if index == start || index.is_multiple_of(FAN_OUT) {
                own = motion.then(self.motion_above(index / FAN_OUT).inverse());
            }
            self.sides.edit(index, |slot| *slot = sides);
            self.leaves.as_flattened_mut().edit(index, |cell| *cell = own.0);
        }
    }

    /// Applies `motion` to the polygons of `range`, which is not empty.
    #[inline(always)]
    pub fn apply(&mut self, simd: impl Simd, range: Range<usize>, motion: Motion) {
        self.apply_from(simd, range.start, 0, motion);
        self.apply_from(simd, range.end - 1, 1, motion.inverse());
    }

    /// Applies `motion` to every polygon from `index + skip` on.
    #[inline(always)]
    fn apply_from(&mut self, simd: impl Simd, index: usize, skip: usize, mut motion: Motion) {
        let mirror = motion.mirror_mask();
        for Step { node, slot } in self.tree.path(index / FAN_OUT) {
            self.nodes.edit(
                node,
                #[inline(always)]
                |node| {
                    let passed = Motion(node[slot]);
                    kernel::compose(simd, node, slot + 1, mirror, motion);
                    motion = motion.before(passed, mirror);
                },
            );
        }
        self.leaves.edit(
            index / FAN_OUT,
            #[inline(always)]
            |leaf| {
                kernel::compose(simd, leaf, index % FAN_OUT + skip, mirror, motion);
            },
        );
    }
}
