#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(missing_debug_implementations)]
#![allow(private_bounds, reason = "a private supertrait seals a trait, and hides its methods")]

// Each group uses only those after it. `tests/README.md` has a map.
pub mod text;

mod heights;
mod polygons;
mod progression;

mod array;
mod tree;

mod bounds;
mod division;
mod element;
mod error;
mod invariant;
mod log;
mod simd;
mod sizes;

pub use array::{Array, Buffer, Inline, Iter, Kind, Slot, Slots, Storage, View};
pub use element::Element;
pub use error::Error;
pub use heights::{Heights, HeightsIn, HeightsKind, HeightsView};
pub use polygons::{Polygon, Polygons, PolygonsIn, PolygonsKind, PolygonsView};
pub use progression::{Progression, ProgressionIn, ProgressionKind, ProgressionView};

#[cfg(test)]
extern crate self as rangekit_core;
#[cfg(test)]
mod tests;
