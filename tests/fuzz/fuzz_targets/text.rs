#![no_main]

use rangekit_fuzz::model::text::{check, problems};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for mut problem in problems() {
        check(&mut *problem, text).1.ok();
    }
});
