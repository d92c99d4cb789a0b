//! The loops over frames and residuals. The plain form says what each does.

#[cfg(vectors)]
mod count;
#[cfg(not(vectors))]
mod plain;
#[cfg(vectors)]
mod sort;
#[cfg(vectors)]
mod vector;

#[cfg(not(vectors))]
pub use plain::*;
#[cfg(vectors)]
pub use {count::*, sort::sort, vector::*};
