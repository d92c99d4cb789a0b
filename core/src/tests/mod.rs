//! Tests that run on every vector level, which only the crate itself can choose.

mod arrays;
mod io;
pub mod levels;
mod lines;
mod messages;
mod model;
mod random;
#[cfg(feature = "serde")]
mod stored;
mod text;
