//! The frames of a run of blocks.

use core::ops::Range;

use super::Simd;
use crate::Element;
use crate::kernel::Frames;

/// Adds `amount` to the frames of `blocks`. Bounds stop at the ends of `T`, and origins wrap.
pub fn raise<T: Element>(_: impl Simd, frames: &mut [Frames<T>], blocks: Range<usize>, amount: T) {
    for [[low], [high], [origin], _] in frames.get_mut(blocks).unwrap_or_default() {
        (*low, *high, *origin) =
            (low.saturating_add(amount), high.saturating_add(amount), origin.plus(amount));
    }
}

/// Counts the `blocks` whose high bound reaches `threshold`, and calls `straddles` with each of
/// those whose low bound does not.
pub fn classify<T: Element>(
    _: impl Simd,
    frames: &[Frames<T>],
    blocks: Range<usize>,
    threshold: T,
    mut straddles: impl FnMut(usize, &Frames<T>),
) -> usize {
    let mut reaching = 0;
    #[expect(clippy::needless_range_loop, reason = "an iterator takes more flash")]
    for block in blocks.start..blocks.end.min(frames.len()) {
        let [[low], [high], ..] = frames[block];
        if high >= threshold {
            reaching += 1;
            if low < threshold {
                straddles(block, &frames[block]);
            }
        }
    }
    reaching
}
