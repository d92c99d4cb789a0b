//! The loops over one leaf or node. The plain form says what each does.

#[cfg(not(vectors))]
mod plain;
#[cfg(vectors)]
mod vector;

#[cfg(not(vectors))]
pub use plain::*;
#[cfg(vectors)]
pub use vector::*;
