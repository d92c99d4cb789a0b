#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![allow(clippy::modulo_one, reason = "widths that are 1 without vectors")]

mod array;
mod element;
mod error;
mod heights;
mod kernel;
mod log;
mod polygons;
mod progression;
mod storage;
pub mod text;
mod tree;

pub use array::{Array, Kind};
pub use element::Element;
pub use error::Error;
pub use heights::{Heights, HeightsIn, HeightsKind};
pub use polygons::{Polygons, PolygonsIn, PolygonsKind};
pub use progression::{Progression, ProgressionIn, ProgressionKind};
pub use storage::{Buffer, Inline, Storage};

#[cfg(test)]
extern crate self as rangekit_core;
#[cfg(test)]
mod tests;
