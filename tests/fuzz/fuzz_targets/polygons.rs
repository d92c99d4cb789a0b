#![no_main]

use rangekit_core::PolygonsKind;
use rangekit_fuzz::{check, model::polygons::Polygon};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check::<PolygonsKind, Polygon>(bytes));
