use crate::Element;
use crate::invariant::InBounds;
use crate::progression::cells::LEAF;
use crate::progression::line::Line;
use crate::simd::Simd;
use crate::tree::Node;

/// The sum of the lines that come before each slot of `path` in its node.
#[inline(always)]
pub fn sum_before<T: Element>(
    _: impl Simd,
    nodes: &[Node<[T; 2]>],
    path: impl Iterator<Item = (usize, usize)>,
) -> Line<T> {
    path.fold(Line::default(), |sum, (node, slot)| {
        nodes.at(node).at(..slot).iter().copied().fold(sum, Line::plus)
    })
}

/// Adds `ramp`, taken at each slot, to the values of `leaf` from slot `from` on.
pub fn add_ramp<T: Element>(_: impl Simd, leaf: &mut [T; LEAF], from: usize, ramp: Line<T>) {
    for (slot, cell) in (from..).zip(leaf.at_mut(from..)) {
        *cell = cell.plus(ramp.at(slot));
    }
}
