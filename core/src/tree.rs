//! The shape of the wide tree under `Progression` and `Polygons`.
//!
//! A *leaf* has a cell for each of a few elements, and a *node* has one for each of its children:
//!
//! ```text
//! node                [ a    b    c    d ]
//!                      /     |     \    \
//! leaves      [0 1 2 3] [4 5 6 7] [8 9 10 11] ...       the path to element 6 is cells b and 6
//! ```
//!
//! Reading an element, or updating everything from it on, touches one node a level. Updates can be
//! undone, so a range is updated from its start on, and undone past its end.
//!
//! A new element's cell is written to cancel whatever lies above it. So nodes may start with any
//! bits, and storage needs no clearing.

use crate::sizes::FAN_OUT;

pub type Node<Cell> = [Cell; FAN_OUT];

const BITS: u32 = FAN_OUT.ilog2();

/// The levels of nodes, which are stored one after another from the root down.
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub capacity: usize,
    pub leaves: usize,
    pub nodes: usize,
    first_lowest_cell: usize,
    /// `BITS` for each level.
    depth: u32,
}

impl Tree {
    #[inline(always)]
    pub fn new(capacity: usize, leaf_width: usize) -> Self {
        let leaves = capacity.div_ceil(leaf_width);
        let mut tree = Self { capacity, leaves, nodes: 0, first_lowest_cell: 0, depth: 0 };
        let mut level = leaves;
        while level > 1 {
            level = level.div_ceil(FAN_OUT);
            tree.nodes += level;
            tree.depth += BITS;
        }
        tree.first_lowest_cell = tree.nodes.saturating_sub(leaves.div_ceil(FAN_OUT)) * FAN_OUT;
        tree
    }

    /// The first node of each level, from the leaves up. The cell above leaf `n` is then cell `n`
    /// of the first level, cell `n / FAN_OUT` of the next, and so on.
    #[inline(always)]
    pub fn levels_up(self) -> impl Iterator<Item = usize> {
        let mut first_node = self.nodes;
        let mut last = self.leaves - 1;
        core::iter::from_fn(
            #[inline(always)]
            move || {
                if last == 0 {
                    return None;
                }
                last /= FAN_OUT;
                first_node -= last + 1;
                Some(first_node)
            },
        )
    }

    /// The node and the slot of each cell above `leaf`, from the leaf up.
    #[inline(always)]
    pub fn path_up(self, mut leaf: usize) -> impl Iterator<Item = (usize, usize)> {
        self.levels_up().map(
            #[inline(always)]
            move |first_node| {
                let slot = leaf % FAN_OUT;
                leaf /= FAN_OUT;
                (first_node + leaf, slot)
            },
        )
    }

    /// The first cell of each level and a shift, from the root down. The cell above `leaf` is then
    /// `first_cell + (leaf >> shift)`, among those of all the nodes.
    #[inline(always)]
    pub fn levels_down(self) -> impl Iterator<Item = (usize, u32)> {
        let mut first_cell = 0;
        let mut shift = self.depth;
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let level = (first_cell, shift.checked_sub(BITS)?);
                first_cell += (((self.leaves - 1) >> shift) + 1) * FAN_OUT;
                shift -= BITS;
                Some(level)
            },
        )
    }

    /// The cell just above `leaf`. Those higher up are few enough to stay in a cache.
    #[inline(always)]
    pub fn lowest_cell(self, leaf: usize) -> usize {
        self.first_lowest_cell + leaf
    }
}
