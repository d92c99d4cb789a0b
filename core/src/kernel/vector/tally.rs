//! Counts over whole blocks, from their keys alone wherever none is tied.

use core::ops::Range;

use fearless_simd::{prelude::*, u16x32};

use super::NARROW_BLOCK;
use crate::element::Word;

/// The keys that are scored at a time.
const TILE: usize = NARROW_BLOCK;
/// How many tiles can be scored before the sum of the lanes could overflow.
const MOST_TILES: usize = u16::MAX as usize / (2 * TILE);

/// A key scores 2 if it is below the threshold's, so an odd score marks a tie. Scores stay in their
/// lanes, since adding the lanes up costs as much as scoring a tile.
pub struct Tally<S: Simd> {
    simd: S,
    scores: u16x32<S>,
    tiles: usize,
    count: usize,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, scores: u16x32::splat(simd, 0), tiles: 0, count: 0 }
    }

    #[inline(always)]
    pub fn scan<U: Word>(
        &mut self,
        keys: &[u16],
        span: Range<usize>,
        code: U,
        exactly: impl Fn(usize, usize) -> usize,
    ) {
        let (simd, key, mut start) = (self.simd, code.digit(0), span.start);
        loop {
            let tile = &keys.as_chunks().0[start / TILE];
            if code << 16 == U::ZERO {
                let (below, _) = shortfalls(simd, tile, key, 1);
                self.scores += below + below;
            } else if let Some(above) = key.checked_add(1)
                && let (scores, bits) = shortfalls(simd, tile, above, 2)
                && !(bits & 1).simd_ne(0).any_true()
            {
                self.scores += scores;
            } else {
                self.count += exactly(start, TILE);
            }
            self.tiles += 1;
            if self.tiles == MOST_TILES {
                *self = Self { count: self.total(), ..Self::new(simd) };
            }
            start += TILE;
            if start >= span.end {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn total(&self) -> usize {
        self.count + usize::from(self.scores.reduce_sum() / 2)
    }
}

/// How far each key of `tile` is below `bound`, up to `cap`: by lane, the sum and the bitwise or.
#[inline(always)]
fn shortfalls<S: Simd>(
    simd: S,
    tile: &[u16; TILE],
    bound: u16,
    cap: u16,
) -> (u16x32<S>, u16x32<S>) {
    let (mut sum, mut bits) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for row in tile.as_chunks().0 {
        let shortfall =
            u16x32::splat(simd, bound).saturating_sub(u16x32::load_array_ref(simd, row)).min(cap);
        (sum, bits) = (sum + shortfall, bits | shortfall);
    }
    (sum, bits)
}
