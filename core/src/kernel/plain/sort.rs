//! Sorts and searches the keys of a block.

use super::{BLOCK, Simd, Sorted};

/// Sorts `keys` into `sorted`. If `again`, that holds their order before some of them changed.
pub fn sort(_: impl Simd, keys: &[u16; BLOCK], sorted: &mut Sorted, again: bool) {
    // An insertion sort, which costs little more than a pass when little has changed.
    let mut greatest = 0;
    if !again {
        (0..BLOCK).for_each(|place| places(sorted)[place] = place as u8);
    }
    for last in 0..BLOCK {
        let key = keys[usize::from(places(sorted)[last]) % BLOCK];
        sorted[last] = key;
        if usize::from(key) < greatest {
            sink(sorted, last);
        } else {
            greatest = key.into();
        }
    }
}

/// Moves the key at `from` down to where it belongs. Out of line, so that the pass stays tight.
#[inline(never)]
fn sink(sorted: &mut Sorted, from: usize) {
    for at in (0..from % BLOCK).rev() {
        if sorted[at] <= sorted[at + 1] {
            break;
        }
        sorted.swap(at, at + 1);
        places(sorted).swap(at, at + 1);
    }
}

#[inline(always)]
fn places(sorted: &mut Sorted) -> &mut [u8] {
    bytemuck::must_cast_slice_mut(&mut sorted[BLOCK..])
}

/// The place of the first sorted key that is at least `key`, or else of the last.
#[inline(never)]
pub fn rank(_: impl Simd, sorted: &Sorted, key: u16) -> usize {
    // Written out, because a build for size would keep the loop, at twice the instructions.
    let skip =
        |rank: usize, step: usize| if sorted[rank + step - 1] < key { rank + step } else { rank };
    skip(skip(skip(skip(skip(0, 16), 8), 4), 2), 1)
}
