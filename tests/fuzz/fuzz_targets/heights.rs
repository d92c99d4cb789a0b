#![no_main]

use rangekit_core::HeightsKind;
use rangekit_fuzz::check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<HeightsKind<i32>, i32>(bytes);
    check::<HeightsKind<i64>, i64>(bytes);
});
