use crate::invariant::InBounds;
use crate::polygons::motion::Motion;
use crate::simd::Simd;
use crate::sizes::FAN_OUT;
use crate::tree::Node;

/// Follows the motions from slot `from` on with `motion`, whose mirror mask is `mirror`.
pub fn compose(_: impl Simd, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    for cell in node.at_mut(from..FAN_OUT) {
        *cell = (*cell ^ mirror).wrapping_add(motion.0.wrapping_sub(mirror));
    }
}
