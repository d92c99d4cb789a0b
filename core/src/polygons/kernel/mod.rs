//! Updates the cells of one leaf or node.

#[cfg(not(vectors))]
mod plain;
#[cfg(vectors)]
mod vector;

#[cfg(not(vectors))]
pub use plain::*;
#[cfg(vectors)]
pub use vector::*;
