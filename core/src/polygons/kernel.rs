//! The loop over one leaf or node. The plain form says what it does.

use super::motion::Motion;
use crate::simd::Simd;
use crate::tree::Node;

/// Follows the motions from slot `from` on with `motion`, whose mirror mask is `mirror`.
#[cfg(not(vectors))]
pub fn compose(_: impl Simd, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    use crate::{invariant::InBounds, sizes::FAN_OUT};
    for cell in node.at_mut(from..FAN_OUT) {
        *cell = (*cell ^ mirror).wrapping_add(motion.0.wrapping_sub(mirror));
    }
}

#[cfg(vectors)]
#[inline(always)]
pub fn compose<S: Simd>(simd: S, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    use fearless_simd::{i64x8, prelude::*};
    let mask = i64x8::from_slice(simd, crate::simd::from_lane(from));
    let old = i64x8::load_array_ref(simd, node);
    ((old ^ (mask & mirror)) + (mask & motion.0.wrapping_sub(mirror))).store_array(node);
}
