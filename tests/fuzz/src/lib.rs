//! The core's own models, driven by the fuzzer.

pub mod lines;
#[path = "../../../core/src/tests/model/mod.rs"]
pub mod model;

use rangekit_core::Kind;

/// Holds a structure to its model. The first two bytes choose the capacity, most often a small one.
pub fn check<K: Kind<Element: PartialEq>, C: model::Cell<K>>(bytes: &[u8]) {
    if let [size, scale, script @ ..] = bytes {
        model::check::<K, C>((usize::from(*size) * 13) >> (scale % 8), script);
    }
}
