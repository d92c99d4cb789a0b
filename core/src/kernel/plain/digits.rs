//! The codes of a block.

use core::ops::Range;

use super::Simd;
use crate::element::Word;
use crate::kernel::Planes;

/// Counts the elements of `part` whose code is below `code`.
pub fn count_below<U: Word>(
    _: impl Simd,
    planes: Planes<&[u16]>,
    part: Range<usize>,
    code: U,
) -> usize {
    let (Some(keys), key) = (planes.digits.get(part.clone()), code.digit(0)) else { return 0 };
    if code << 16 == U::ZERO {
        return keys.iter().filter(|&&other| other < key).count();
    }
    let rest_is_below = |index: usize| {
        let digit =
            |place: usize| planes.digits.get(place * planes.stride + index).copied().unwrap_or(0);
        // A digit that the frame lacks may hold anything, but none is below the 0 in `code`.
        (1..size_of::<U>() / 2).rev().fold(false, |below, place| {
            u32::from(digit(place)) < u32::from(code.digit(place)) + u32::from(below)
        })
    };
    let is_below =
        |&(index, &other): &(usize, &u16)| other <= key && (other < key || rest_is_below(index));
    (part.start..).zip(keys).filter(is_below).count()
}

/// Adds `change` to the codes of `part`, which have `digits` digits and lie in the block at `span`.
/// Returns the least and the greatest key of that block, if it has met them all on the way.
pub fn add<U: Word>(
    _: impl Simd,
    planes: Planes<&mut [u16]>,
    _span: Range<usize>,
    part: Range<usize>,
    change: U,
    digits: usize,
) -> Option<(u16, u16)> {
    let (keys, others) = planes.digits.split_at_mut_checked(planes.stride).unwrap_or_default();
    if digits == 1 {
        let keys = keys.get_mut(part).unwrap_or_default();
        keys.iter_mut().for_each(|key| *key = key.wrapping_add(change.digit(0)));
        return None;
    }
    for index in part.start..part.end.min(keys.len()) {
        let mut carry = 0;
        for place in (1..size_of::<U>() / 2).rev() {
            if place < digits
                && let Some(digit) = others.get_mut((place - 1) * planes.stride + index)
            {
                let sum = u32::from(*digit) + u32::from(change.digit(place)) + u32::from(carry);
                (*digit, carry) = (sum as u16, (sum >> 16) as u16);
            }
        }
        keys[index] = keys[index].wrapping_add(change.digit(0)).wrapping_add(carry);
    }
    None
}
