//! The loop over one leaf or node. The plain form says what it does.

#[cfg(not(vectors))]
mod plain;
#[cfg(vectors)]
mod vector;

#[cfg(not(vectors))]
pub use plain::*;
#[cfg(vectors)]
pub use vector::*;
