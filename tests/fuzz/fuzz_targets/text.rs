#![no_main]

use rangekit_core::{HeightsKind, PolygonsKind, ProgressionKind};
use rangekit_fuzz::lines;
use rangekit_fuzz::model::text::{check, problems};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for mut problem in problems() {
        check(&mut *problem, text).1.ok();
    }
    // The last elements are near the limits, so that short lines overflow.
    let values = [5, -7, 0, 90, 90, 1000, -40_000, i32::MAX - 9, i32::MIN + 9];
    lines::check::<ProgressionKind<i32>>(values, text);
    lines::check::<HeightsKind<i32>>(values, text);
    lines::check::<PolygonsKind>([1, 2, 3, 4, 5, 8, 99, 1000, 1_000_000_000], text);
});
