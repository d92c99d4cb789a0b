use crate::Element;
use crate::progression::line::Line;
use crate::simd::Simd;
use crate::sizes::{FAN_OUT, PROGRESSION_LEAF as LEAF};
use crate::tree::Node;

/// Adds `line` to the lines of `node` from slot `from` on.
pub fn add_line<T: Element>(_: impl Simd, node: &mut [Node<T>; 2], from: usize, line: Line<T>) {
    let [intercepts, slopes] = node;
    for slot in from..FAN_OUT {
        intercepts[slot] = intercepts[slot].plus(line.intercept);
        slopes[slot] = slopes[slot].plus(line.slope);
    }
}

/// Adds `ramp`, taken at each slot, to the values of `leaf` from slot `from` on.
pub fn add_ramp<T: Element>(_: impl Simd, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    for slot in from..LEAF {
        leaf[slot] = leaf[slot].plus(ramp.at(slot));
    }
}
