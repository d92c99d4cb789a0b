//! The shape of the wide tree under `Progression` and `Polygons`.
//!
//! Each element has a leaf cell, and each node above has one cell for each of its `FAN_OUT`
//! children. An element is the combination of the cells on its path. Updates form a group, so a
//! range is updated by applying the change to everything from its start, and undoing it on
//! everything past its end. That touches two nodes a level.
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
    root_shift: u32,
    /// The first node of the level just above the leaves.
    lowest: usize,
}

#[derive(Clone, Copy)]
pub struct Level {
    first_cell: usize,
    /// How many bits of an index choose an element within one cell.
    shift: u32,
}

impl Level {
    /// The node of this level on the path to element `index`, and the slot in that node.
    #[inline(always)]
    pub fn locate(self, index: usize) -> (usize, usize) {
        (self.cell(index) / FAN_OUT, self.cell(index) % FAN_OUT)
    }

    /// The same place, counted in cells.
    #[inline(always)]
    pub fn cell(self, index: usize) -> usize {
        self.first_cell + (index >> self.shift)
    }
}

impl Tree {
    #[inline(always)]
    pub fn new(capacity: usize) -> Self {
        let last_leaf = capacity.saturating_sub(1) / FAN_OUT;
        let root_shift = (usize::BITS - last_leaf.leading_zeros()).next_multiple_of(BITS);
        let tree = Self { last_leaf, root_shift, lowest: 0 };
        Self { lowest: tree.levels().last().map_or(0, |level| level.locate(0).0), ..tree }
    }

    #[inline(always)]
    pub fn leaves(self) -> usize {
        self.last_leaf + 1
    }

    /// The number of nodes above the leaves.
    #[inline(always)]
    pub fn nodes(self) -> usize {
        if self.last_leaf == 0 { 0 } else { self.lowest + self.last_leaf / FAN_OUT + 1 }
    }

    /// The two nodes above the leaf of `index`. Those higher up are few enough to stay in a cache.
    #[inline(always)]
    pub fn lowest_nodes(self, index: usize) -> [usize; 2] {
        let (node, second_level) = (index >> (2 * BITS), (self.last_leaf >> (2 * BITS)) + 1);
        [self.lowest + node, self.lowest.saturating_sub(second_level) + node / FAN_OUT]
    }

    /// The levels, from the root down.
    #[inline(always)]
    pub fn levels(self) -> impl Iterator<Item = Level> {
        let mut next = Level { first_cell: 0, shift: self.root_shift };
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let level = Some(next).filter(|level| level.shift > 0)?;
                let nodes = (self.last_leaf >> level.shift) + 1;
                next = Level {
                    first_cell: level.first_cell + nodes * FAN_OUT,
                    shift: level.shift - BITS,
                };
                Some(level)
            },
        )
    }

    /// Zeroes the leaves and nodes whose first element is in `new`, which is not empty.
    #[inline]
    pub fn grow(
        self,
        leaves: &mut [impl Zeroable],
        nodes: &mut [impl Zeroable],
        new: Range<usize>,
    ) {
        zero(leaves, new.start.div_ceil(FAN_OUT)..new.end.div_ceil(FAN_OUT));
        for level in self.levels() {
            let first =
                new.start.checked_sub(1).map_or(level.locate(0).0, |old| level.locate(old).0 + 1);
            zero(nodes, first..level.locate(new.end - 1).0 + 1);
        }
    }
}

#[inline]
fn zero<X: Zeroable>(values: &mut [X], range: Range<usize>) {
    values.get_mut(range).unwrap_or_default().fill_with(X::zeroed);
}
