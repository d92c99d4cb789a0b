//! The shape of the wide tree under `Progression` and `Polygons`.
//!
//! A *leaf* has a cell for each of a few elements, and a *node* has one for each of its children.
//! An element is the combination of the cells on its path:
//!
//! ```text
//! node                [ a    b    c    d ]
//!                      /     |     \    \
//! leaves      [0 1 2 3] [4 5 6 7] [8 9 10 11] ...       element 6 is cell 6, then cell b
//! ```
//!
//! To update everything from element 6 on, update cells 6 and 7, then c and d: one node a level.
//! Updates can be undone, so a range is updated from its start on, and undone past its end.
//!
//! A new element's cell is written to cancel whatever lies above it. So nodes may start with any
//! bits, and storage needs no clearing.

use crate::sizes::FAN_OUT;

pub type Node<Cell> = [Cell; FAN_OUT];

const BITS: u32 = FAN_OUT.ilog2();

/// The levels of nodes, which are stored one after another from the root down.
#[derive(Clone, Copy)]
pub struct Tree {
    pub capacity: usize,
    pub leaves: usize,
    pub nodes: usize,
    /// `BITS` for each level.
    depth: u32,
}

/// A cell on the path to a leaf.
#[derive(Clone, Copy)]
pub struct Step {
    pub node: usize,
    pub slot: usize,
}

impl Tree {
    #[inline(always)]
    pub fn new(capacity: usize, leaf_width: usize) -> Self {
        let leaves = capacity.div_ceil(leaf_width);
        let mut tree = Self { capacity, leaves, nodes: 0, depth: 0 };
        let mut level = leaves;
        while level > 1 {
            level = level.div_ceil(FAN_OUT);
            tree.nodes += level;
            tree.depth += BITS;
        }
        tree
    }

    /// The cells above `leaf`, from the root down.
    #[inline(always)]
    pub fn path(self, leaf: usize) -> impl Iterator<Item = Step> {
        debug_assert!(leaf < self.leaves);
        let mut first_node = 0;
        let mut shift = self.depth;
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let nodes = ((self.leaves - 1) >> shift) + 1;
                shift = shift.checked_sub(BITS)?;
                let cell = leaf >> shift;
                let step = Step { node: first_node + cell / FAN_OUT, slot: cell % FAN_OUT };
                first_node += nodes;
                Some(step)
            },
        )
    }

    /// The two nodes above `leaf`. Those higher up are few enough to stay in a cache.
    #[inline(always)]
    pub fn lowest_nodes(self, leaf: usize) -> [usize; 2] {
        let first = self.nodes.wrapping_sub(self.leaves.div_ceil(FAN_OUT));
        let second = first.wrapping_sub(self.leaves.div_ceil(FAN_OUT * FAN_OUT));
        [first.wrapping_add(leaf / FAN_OUT), second.wrapping_add(leaf / FAN_OUT / FAN_OUT)]
    }
}
