//! The shape of the wide tree under `Progression` and `Polygons`.
//!
//! Each element has a leaf cell, and each node above has one cell for each of its `FAN_OUT`
//! children. An element is the combination of the cells on its path. Updates form a group, so a
//! range is updated by applying the change to everything from its start, and undoing it on
//! everything past its end. That touches one node a level, twice.
//!
//! The two halves cancel above any node that lies wholly past the length. So a node can be zeroed
//! when its first element arrives, and storage needs no clearing beforehand.

use core::ops::Range;

use bytemuck::Zeroable;

use crate::kernel::FAN_OUT;

pub type Node<Cell> = [Cell; FAN_OUT];

const BITS: u32 = FAN_OUT.ilog2();

/// The levels above the leaves. Their nodes are stored level by level, from the root down.
#[derive(Clone, Copy)]
pub struct Tree {
    last_leaf: usize,
}

/// A cell on the path to an element.
pub struct Step {
    pub node: usize,
    pub slot: usize,
}

impl Tree {
    #[inline]
    pub fn new(capacity: usize) -> Self {
        Self { last_leaf: capacity.saturating_sub(1) / FAN_OUT }
    }

    #[inline]
    pub fn leaves(self) -> usize {
        self.last_leaf + 1
    }

    /// The number of nodes above the leaves.
    pub fn nodes(self) -> usize {
        self.path(self.last_leaf * FAN_OUT).last().map_or(0, |step| step.node + 1)
    }

    /// The cells above the leaf of element `index`, from the root down.
    #[inline]
    pub fn path(self, index: usize) -> impl Iterator<Item = Step> {
        let mut shift = (usize::BITS - self.last_leaf.leading_zeros()).next_multiple_of(BITS);
        let mut level_start = 0;
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let below = shift.checked_sub(BITS)?;
                let child = index >> shift;
                let step = Step { node: level_start + child / FAN_OUT, slot: child % FAN_OUT };
                level_start += (self.last_leaf >> shift) + 1;
                shift = below;
                Some(step)
            },
        )
    }

    /// Zeroes the leaves and nodes whose first element is in `new`, which is not empty.
    #[inline]
    pub fn grow<Leaf, Cell>(
        self,
        leaves: &mut [Node<Leaf>],
        nodes: &mut [Node<Cell>],
        new: Range<usize>,
    ) where
        Node<Leaf>: Zeroable,
        Node<Cell>: Zeroable,
    {
        zero(leaves, new.start.div_ceil(FAN_OUT)..new.end.div_ceil(FAN_OUT));
        for (old, last) in self.path(new.start.saturating_sub(1)).zip(self.path(new.end - 1)) {
            zero(nodes, old.node + usize::from(new.start > 0)..last.node + 1);
        }
    }
}

#[inline]
fn zero<X: Zeroable>(values: &mut [X], range: Range<usize>) {
    values.get_mut(range).unwrap_or_default().fill_with(X::zeroed);
}
