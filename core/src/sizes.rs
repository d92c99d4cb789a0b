//! Every size that depends on whether the target has vector kernels.

const fn pick(with_vectors: usize, plain: usize) -> usize {
    if cfg!(vectors) { with_vectors } else { plain }
}

/// Has the alignment of storage: a cache line, where vectors load it.
#[derive(Clone, Debug)]
#[cfg_attr(vectors, repr(align(64)))]
#[cfg_attr(not(vectors), repr(align(8)))]
pub struct Aligned;

/// How many numbers are appended or printed at a time, through the stack.
pub const BATCH: usize = pick(256, 1);
/// The bytes that a printer gathers before it writes.
pub const PRINTED: usize = pick(1 << 14, 26);

/// The bytes of text that are scanned at a time, ahead of the grammar.
pub const WINDOW: usize = pick(4096, 0);

/// The children of a tree node.
pub const FAN_OUT: usize = pick(8, 4);

/// The storage of `Progression` beyond two elements' worth for each, in elements.
pub const PROGRESSION_SPARE: usize = pick(48, 8);

/// The storage of `Polygons` beyond two words for each, in words.
pub const POLYGONS_SPARE: usize = pick(24, 7);

/// The storage of `Heights` for each element, in quarters of an element.
pub const HEIGHTS_SHARE: usize = pick(9, 8);
/// Its storage beyond that, in elements.
pub const HEIGHTS_SPARE: usize = pick(400, 10);
/// A block has about √N elements, halved this many times.
pub const BLOCK_HALVINGS: usize = pick(0, 1);
/// The fewest and the most elements in a block.
pub const BLOCK_LIMITS: [usize; 2] = [pick(256, 16), pick(1 << 14, 32)];
/// The residuals are padded to a multiple of this many.
pub const RESIDUAL_PADDING: usize = pick(32, 1);
/// The blocks whose frames are stored side by side.
pub const GROUP: usize = pick(8, 1);
/// The bytes of the narrowest residual, if the element type is no narrower.
pub const NARROWEST: usize = pick(2, 8);
/// The samples of a sorted block from which a search starts.
pub const PIVOTS: usize = pick(15, 0);
/// What sorting a block costs, in the units of the ledger.
pub const SORT_COST: usize = pick(96, 64);
/// What sorting it again after one update costs.
pub const RESORT_COST: usize = pick(96, 24);
/// The most blocks that one call sorts.
pub const MOST_SORTS: usize = pick(64, 4);

/// An entry in the index of a sorted block: a residual, or without vectors only its place.
pub type Entry<R> = <R as Indexed>::Entry;

pub trait Indexed {
    type Entry: bytemuck::Pod;
}

impl<R: bytemuck::Pod> Indexed for R {
    #[cfg(vectors)]
    type Entry = R;
    #[cfg(not(vectors))]
    type Entry = u8;
}
