//! The problems. Each file holds all that the command knows of one.

mod heights;
mod polygons;
mod progression;

use rangekit_core::text::{HeightsOperation, PolygonsOperation, ProgressionOperation};

use crate::task::Task;

pub const ALL: &[Task] = &[
    Task::of::<ProgressionOperation<i64>>(),
    Task::of::<PolygonsOperation>(),
    Task::of::<HeightsOperation<i64>>(),
];
