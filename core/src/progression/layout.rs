//! Where the parts of a `Progression` lie in its storage: leaves, nodes, then the bounds of zones.

use core::ops::Range;

use super::ProgressionKind;
use super::bounds::Bounds;
use crate::kernel::{self, BATCH};
use crate::storage::{view, view_mut, words_for};
use crate::tree::{Node, Tree};
use crate::{Array, Element, Storage};

/// A node above the leaves: the intercepts of its cells, then their slopes.
pub type Lines<T> = [Node<T>; 2];

/// The shapes of the parts, and the first word of each after the leaves.
#[derive(Clone, Copy)]
pub struct Plan {
    pub tree: Tree,
    pub zones: Zones,
    nodes: usize,
    bounds: usize,
}

impl Plan {
    /// The plan for `capacity` elements of `T`, and the words that it takes.
    #[inline(always)]
    pub fn new<T>(capacity: usize) -> (Self, usize) {
        let (tree, zones) = (Tree::new(capacity), Zones::new(capacity));
        let nodes = words_for::<Node<T>>(tree.leaves());
        let bounds = nodes + words_for::<Lines<T>>(tree.nodes());
        (Self { tree, zones, nodes, bounds }, bounds + words_for::<[T; 2]>(zones.of(capacity)))
    }
}

/// A cut of the array into runs of about 2√N elements, and whole batches.
#[derive(Clone, Copy)]
pub struct Zones {
    width_bits: u32,
    /// There are at most two to this power.
    pub count_bits: u32,
}

impl Zones {
    #[inline(always)]
    fn new(capacity: usize) -> Self {
        let index_bits = usize::BITS - capacity.saturating_sub(1).leading_zeros();
        let width_bits = (index_bits / 2 + 1).max(BATCH.max(64).ilog2());
        Self { width_bits, count_bits: index_bits.saturating_sub(width_bits) }
    }

    #[inline(always)]
    pub fn of(self, index: usize) -> usize {
        index >> self.width_bits
    }

    /// The elements of `zone`, in an array of `len`.
    #[inline(always)]
    pub fn span(self, zone: usize, len: usize) -> Range<usize> {
        zone << self.width_bits..len.min((zone + 1) << self.width_bits)
    }
}

impl<T: Element, S: Storage<ProgressionKind<T>>> Array<ProgressionKind<T>, S> {
    pub(super) fn leaf_cell(&self, index: usize) -> T {
        view(self.storage.words(), 0).get(index).copied().unwrap_or(T::ZERO)
    }

    pub(super) fn nodes(&self) -> &[Lines<T>] {
        view(self.storage.words(), self.storage.plan().nodes).as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> (Tree, &mut [Node<T>], &mut [Lines<T>]) {
        let Plan { tree, nodes, .. } = self.storage.plan();
        let (leaves, nodes) =
            self.storage.words_mut().split_at_mut_checked(nodes).unwrap_or_default();
        let nodes = view_mut(nodes, 0).as_chunks_mut().0;
        (tree, view_mut(leaves, 0).as_chunks_mut().0, nodes.as_chunks_mut().0)
    }

    /// The bounds of `zone`. The last may have none, since a small array has no room to spare.
    pub(super) fn bounds(&self, zone: usize) -> Option<Bounds<T>> {
        let all = view(self.storage.words(), self.storage.plan().bounds).as_chunks().0;
        all.get(zone).map(|&[low, high]| Bounds { low, high })
    }

    pub(super) fn set_bounds(&mut self, zone: usize, Bounds { low, high }: Bounds<T>) {
        let start = self.storage.plan().bounds;
        if let Some(bounds) =
            view_mut(self.storage.words_mut(), start).as_chunks_mut().0.get_mut(zone)
        {
            *bounds = [low, high];
        }
    }

    /// Starts loading what an operation at `index` will need from memory.
    pub(crate) fn prefetch_index(&self, index: usize) {
        kernel::prefetch(view::<T>(self.storage.words(), 0), index);
        for node in self.storage.plan().tree.lowest_nodes(index) {
            kernel::prefetch(self.nodes().as_flattened(), 2 * node);
            kernel::prefetch(self.nodes().as_flattened(), 2 * node + 1);
        }
    }
}
