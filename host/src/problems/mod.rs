//! The problems. Each file holds all that the command knows of one.

mod heights;
mod polygons;
mod progression;

use crate::task::Task;

pub const ALL: &[Task] = &[
    Task::of::<progression::Progression>(),
    Task::of::<polygons::Polygons>(),
    Task::of::<heights::Heights>(),
];
