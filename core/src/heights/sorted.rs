//! A sorted copy of a full block's keys, followed by the pivots that speed a search of it.

use crate::kernel::{self, BLOCK, PIVOTS, Simd};

pub const SORTED_LEN: usize = BLOCK + PIVOTS;

#[inline(always)]
pub fn build(simd: impl Simd, sorted: &mut [u16; SORTED_LEN], keys: &[u16; BLOCK]) {
    if let Some(copy) = sorted.first_chunk_mut() {
        kernel::sort(simd, keys, copy);
    }
    choose_pivots(sorted);
}

/// Replaces one `old` key by `new`, and slides it to its place.
#[inline(always)]
pub fn replace(simd: impl Simd, sorted: &mut [u16; SORTED_LEN], old: u16, new: u16) {
    let mut at = kernel::rank(simd, sorted, old) % BLOCK;
    while at + 1 < BLOCK && sorted[at + 1] < new {
        sorted[at] = sorted[at + 1];
        at += 1;
    }
    kernel::insert(sorted.get_mut(..=at).unwrap_or_default(), new);
    choose_pivots(sorted);
}

/// The least and the greatest key.
#[inline(always)]
pub fn extremes(sorted: &[u16; SORTED_LEN]) -> (u16, u16) {
    (sorted[0], sorted[BLOCK - 1])
}

/// Each pivot is the last key of its share of the block.
#[inline(always)]
fn choose_pivots(sorted: &mut [u16; SORTED_LEN]) {
    let (keys, pivots) = sorted.split_at_mut(BLOCK);
    for (index, pivot) in pivots.iter_mut().enumerate() {
        *pivot = keys[(index + 1) * BLOCK / PIVOTS.max(1) - 1];
    }
}
