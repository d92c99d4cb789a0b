//! The [tree](crate::tree) of a `Progression`. Leaf cells hold values, and node cells hold lines.
//!
//! An element is its leaf cell, plus the lines on its path taken at its index. All of that wraps,
//! which is exact as long as the element itself fits.

use core::ops::Range;

use super::kernel;
use super::line::Line;
use crate::Element;
use crate::array::Words;
use crate::invariant::{Certain, InBounds};
use crate::simd::{self, Simd};
use crate::sizes::PROGRESSION_LEAF as LEAF;
use crate::tree::{Node, Step, Tree};

pub struct Cells<T: Element, W: Words> {
    tree: Tree,
    leaves: W::Slice<[T; LEAF]>,
    /// For each node, the intercepts of its cells and then their slopes.
    nodes: W::Slice<[Node<T>; 2]>,
}

/// The last leaf that was read, and the sum of the lines above it.
pub type Cursor<T> = Option<(usize, Line<T>)>;

impl<T: Element, W: Words> Cells<T, W> {
    #[inline(always)]
    pub fn cut(tree: Tree, words: &mut W) -> Self {
        Self { tree, leaves: words.cut(tree.leaves), nodes: words.cut(tree.nodes) }
    }

    #[inline(always)]
    pub fn read(&self, index: usize, cursor: &mut Cursor<T>) -> T {
        let above = match *cursor {
            Some((leaf, line)) if leaf == index / LEAF => line,
            _ => cursor.insert((index / LEAF, self.line_above(index / LEAF))).1,
        };
        self.leaves.as_flattened().at(index).plus(above.at(index))
    }

    /// The elements of `range`, with their indices.
    pub fn sweep(&self, range: Range<usize>) -> impl Iterator<Item = (usize, T)> {
        let mut cursor = None;
        range.map(move |index| (index, self.read(index, &mut cursor)))
    }

    /// Starts loading what an operation at `index` will need from memory.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        simd::prefetch(&self.leaves, index / LEAF);
        for node in self.tree.lowest_nodes(index / LEAF) {
            simd::prefetch(self.nodes.as_flattened(), node.wrapping_mul(2));
            simd::prefetch(self.nodes.as_flattened(), node.wrapping_mul(2) + 1);
        }
    }

    #[inline(always)]
    fn line_above(&self, leaf: usize) -> Line<T> {
        let mut sum = Line::<T>::default();
        for Step { node, slot } in self.tree.path(leaf) {
            let add = |[intercepts, slopes]: &[Node<T>; 2]| Line {
                intercept: sum.intercept.plus(intercepts[slot]),
                slope: sum.slope.plus(slopes[slot]),
            };
            sum = self.nodes.get(node).map(add).certain_or(|| sum);
        }
        sum
    }
}

impl<T: Element> Cells<T, &mut [u64]> {
    /// Overwrites the elements from `start` on.
    #[inline(always)]
    pub fn write(&mut self, mut start: usize, mut values: &[T]) {
        while let Some(run) = values.split_off(..values.len().min(LEAF - start % LEAF))
            && !run.is_empty()
        {
            let above = self.line_above(start / LEAF);
            let cells = self.leaves.as_flattened_mut().part_mut(start..start + run.len());
            for (cell, &value) in cells.iter_mut().zip(run) {
                *cell = value.minus(above.at(start));
                start += 1;
            }
        }
    }

    /// Adds `line` to the elements of `range`, which is not empty.
    #[inline(always)]
    pub fn add(&mut self, simd: impl Simd, range: Range<usize>, line: Line<T>) {
        self.add_from(simd, range.start, 0, line);
        self.add_from(simd, range.end - 1, 1, line.negated());
    }

    /// Adds `line` to every element from `index + skip` on.
    #[inline(always)]
    fn add_from(&mut self, simd: impl Simd, index: usize, skip: usize, line: Line<T>) {
        for Step { node, slot } in self.tree.path(index / LEAF) {
            self.nodes.edit(
                node,
                #[inline(always)]
                |node| kernel::add_line(simd, node, slot + 1, line),
            );
        }
        let slot = index % LEAF;
        let ramp = Line { intercept: line.at(index - slot), ..line };
        self.leaves.edit(
            index / LEAF,
            #[inline(always)]
            |leaf| kernel::add_ramp(simd, leaf, slot + skip, ramp),
        );
    }
}
