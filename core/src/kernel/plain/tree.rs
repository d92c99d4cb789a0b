//! The cells of one tree node.

use super::{FAN_OUT, Simd};
use crate::Element;
use crate::polygons::Motion;
use crate::tree::Node;

/// Adds an intercept and a slope to those of the cells from slot `from` on.
pub fn add_line<T: Element>(
    _: impl Simd,
    [intercepts, slopes]: &mut [Node<T>; 2],
    from: usize,
    line: [T; 2],
) {
    for slot in from..FAN_OUT {
        (intercepts[slot], slopes[slot]) =
            (intercepts[slot].plus(line[0]), slopes[slot].plus(line[1]));
    }
}

/// Adds `first + slot * step` to the cells from slot `from` on.
pub fn add_ramp<T: Element>(_: impl Simd, leaf: &mut Node<T>, from: usize, first: T, step: T) {
    let mut term = first.plus(step.times(T::wrap(from as u64)));
    for cell in leaf.get_mut(from..).unwrap_or_default() {
        *cell = cell.plus(term);
        term = term.plus(step);
    }
}

/// Follows the motions from slot `from` on with `motion`, whose mirror mask is `mirror`.
pub fn compose(_: impl Simd, node: &mut Node<i64>, from: usize, mirror: i64, motion: Motion) {
    for cell in node.get_mut(from..).unwrap_or_default() {
        *cell = (*cell ^ mirror).wrapping_add(motion.0.wrapping_sub(mirror));
    }
}
