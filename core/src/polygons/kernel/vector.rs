use fearless_simd::{i64x8, prelude::*};

use crate::polygons::motion::Motion;
use crate::simd::from_lane;
use crate::tree::Node;

#[inline(always)]
pub fn compose<S: Simd>(simd: S, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    let mask = i64x8::from_slice(simd, from_lane(from));
    let old = i64x8::load_array_ref(simd, node);
    ((old ^ (mask & mirror)) + (mask & motion.0.wrapping_sub(mirror))).store_array(node);
}
