//! Where the parts of a `Polygons` lie in its storage: sides, leaves, then nodes.

use super::{Motion, PolygonsKind};
use crate::kernel::{self, FAN_OUT};
use crate::storage::{view, view_mut, words_for};
use crate::tree::{Node, Tree};
use crate::{Array, Storage};

/// The tree for `capacity` polygons, and the words that they take.
#[inline(always)]
pub fn plan(capacity: usize) -> (Tree, usize) {
    let tree = Tree::new(capacity);
    (tree, words_for::<u32>(capacity) + words_for::<Node<i64>>(tree.leaves() + tree.nodes()))
}

impl<S: Storage<PolygonsKind>> Array<PolygonsKind, S> {
    pub(super) fn sides(&self) -> &[u32] {
        view(self.storage.words(), 0)
    }

    fn cells(&self) -> &[i64] {
        view(self.storage.words(), words_for::<u32>(self.capacity()))
    }

    pub(super) fn cell(&self, cell: usize) -> Motion {
        Motion(self.cells().get(cell).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> (Tree, &mut [Node<i64>], &mut [Node<i64>]) {
        let (tree, start) = (self.storage.plan(), words_for::<u32>(self.capacity()));
        let cells = view_mut(self.storage.words_mut(), start).as_chunks_mut().0;
        let (leaves, nodes) = cells.split_at_mut_checked(tree.leaves()).unwrap_or_default();
        (tree, leaves, nodes)
    }

    pub(super) fn write_sides(&mut self, start: usize, sides: &[u32]) {
        let slots = view_mut(self.storage.words_mut(), 0).get_mut(start..).unwrap_or_default();
        slots.iter_mut().zip(sides).for_each(|(slot, &sides): (&mut u32, _)| *slot = sides);
    }

    /// Starts loading what an operation at `index` will need from memory.
    pub(crate) fn prefetch_index(&self, index: usize) {
        let tree = self.storage.plan();
        kernel::prefetch(self.sides(), index);
        kernel::prefetch(self.cells(), index);
        for node in tree.lowest_nodes(index) {
            kernel::prefetch(self.cells(), (tree.leaves() + node) * FAN_OUT);
        }
    }
}
