//! The [tree](crate::tree) of a `Progression`. Leaf cells hold values, and node cells hold lines.
//!
//! To add a line from element 6 on, its values go into cells 6 and 7, and the line itself into cell
//! b. An element is then its leaf cell plus, at each level, the lines to the left of its path. All
//! of that wraps, which is exact as long as the element itself fits.

use core::ops::Range;

use super::kernel::{self, LEAF, Nodes};
use super::line::Line;
use super::terms::Terms;
use crate::Element;
use crate::array::Words;
use crate::invariant::InBounds;
use crate::simd::{self, Simd, dispatch};
use crate::sizes::FAN_OUT;
use crate::tree::{Node, Tree};

pub struct Cells<T: Element, W: Words> {
    tree: Tree,
    leaves: W::Slice<[T; LEAF]>,
    nodes: W::Slice<Node<[T; 2]>>,
}

/// The last leaf that was visited, and the sum of the lines to the left of its path.
pub type Cursor<T> = Option<(usize, Line<T>)>;

impl<T: Element, W: Words> Cells<T, W> {
    #[inline(always)]
    pub fn cut(tree: Tree, words: &mut W) -> Self {
        Self { tree, nodes: words.cut(tree.nodes), leaves: words.cut(tree.leaves) }
    }

    #[inline(always)]
    pub fn get(&self, simd: impl Simd, index: usize) -> T {
        let line = kernel::before(simd, &self.nodes, self.tree, index / LEAF);
        self.leaves.as_flattened().at(index).plus(line.at(index))
    }

    /// As [`get`](Self::get), and faster near the last element that `cursor` has read.
    #[inline(always)]
    pub fn read(&self, index: usize, cursor: &mut Cursor<T>) -> T {
        let cell = *self.leaves.as_flattened().at(index);
        cell.plus(self.seek(index / LEAF, cursor).at(index))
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
        simd::prefetch(self.nodes.as_flattened(), self.tree.lowest_cell(index / LEAF));
    }

    /// Moves `cursor` to `leaf`, and returns its line. The next leaf of a node takes one step.
    #[inline(always)]
    fn seek(&self, leaf: usize, cursor: &mut Cursor<T>) -> Line<T> {
        let line = match *cursor {
            Some((last, line)) if leaf == last => return line,
            Some((last, line)) if leaf == last + 1 && !leaf.is_multiple_of(FAN_OUT) => {
                line.plus(*self.nodes.as_flattened().at(self.tree.lowest_cell(last)))
            }
            _ => line_before(&self.tree, &self.nodes, leaf),
        };
        cursor.insert((leaf, line)).1
    }
}

#[inline]
fn line_before<T: Element>(tree: &Tree, nodes: &Nodes<T>, leaf: usize) -> Line<T> {
    dispatch!(simd => kernel::before(simd, nodes, *tree, leaf))
}

impl<T: Element> Cells<T, &mut [u64]> {
    /// Overwrites the elements from `start` on.
    #[inline(always)]
    pub fn write(&mut self, start: usize, values: &[T]) {
        let mut cursor = None;
        for (index, &value) in (start..).zip(values) {
            let line = self.seek(index / LEAF, &mut cursor);
            *self.leaves.as_flattened_mut().at_mut(index) = value.minus(line.at(index));
        }
    }

    /// Adds `terms`, whose range is not empty.
    #[inline(always)]
    pub fn add(&mut self, simd: impl Simd, terms: &Terms<T>) {
        let range = &terms.range;
        let line = terms.line();
        let mut first = range.start / LEAF;
        let mut last = (range.end - 1) / LEAF;
        let undo = line.negated();
        self.add_in_leaf(simd, first, range.start % LEAF, line);
        self.add_in_leaf(simd, last, range.end - last * LEAF, undo);
        let mut add = |cell: usize, line: Line<T>| {
            let sum = self.nodes.as_flattened_mut().at_mut(cell);
            let Line { intercept, slope } = line.plus(*sum);
            *sum = [intercept, slope];
        };
        for first_node in self.tree.levels_up() {
            add(first_node * FAN_OUT + first, line);
            add(first_node * FAN_OUT + last, undo);
            first /= FAN_OUT;
            last /= FAN_OUT;
        }
    }

    #[inline(always)]
    fn add_in_leaf(&mut self, simd: impl Simd, leaf: usize, from: usize, line: Line<T>) {
        let ramp = Line { intercept: line.at(leaf * LEAF), ..line };
        kernel::add_ramp(simd, self.leaves.at_mut(leaf), from, ramp);
    }
}
