//! Tests that run on every vector level, which only the crate itself can choose.

mod arrays;
mod io;
mod kernels;
pub mod levels;
mod messages;
mod model;
mod random;
mod text;
