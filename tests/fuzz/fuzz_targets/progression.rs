#![no_main]

use rangekit_core::ProgressionKind;
use rangekit_fuzz::check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<ProgressionKind<i32>, i32>(bytes);
    check::<ProgressionKind<i64>, i64>(bytes);
});
