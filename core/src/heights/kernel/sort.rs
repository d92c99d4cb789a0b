//! A bitonic sort of one block: each *tile* of 256 residuals by itself, and then merges of tiles.
//!
//! A tile is a table with one vector a row. It is sorted down the columns, so that most
//! comparisons are between whole rows and need no shuffle, and is transposed at the very end:
//!
//! ```text
//! 0 4        0 1
//! 1 5   ->   2 3        The rows lie in memory in the order that makes the right side
//! 2 6        4 5        come out in place: here 0, 2, 1, 3.
//! 3 7        6 7
//! ```

use fearless_simd::prelude::*;
use num_traits::ConstZero;

use crate::Element;
use crate::heights::blocks::{Blocks, Residual};
use crate::simd::{Lane, dispatch};
use crate::sizes::{BLOCK_LIMITS, GROUP, PIVOTS};

const TILE: usize = BLOCK_LIMITS[0];

#[inline(always)]
pub fn sort<T: Element, R: Residual>(
    blocks: &mut Blocks<T, R, &mut [u64]>,
    block: usize,
    _again: bool,
) {
    let span = blocks.full_span(block);
    let index = &mut blocks.index[span.clone()];
    sort_into(&blocks.residuals[span], index);
    for (pivots, pivot) in blocks.pivots[block / GROUP].iter_mut().zip(pivots_of(index)) {
        pivots[block % GROUP] = pivot;
    }
}

#[inline(always)]
fn pivots_of<R: Copy>(index: &[R]) -> impl Iterator<Item = R> {
    let run = index.len() / (PIVOTS + 1);
    (1..PIVOTS + 1).map(move |number| index[number * run - 1])
}

fn sort_into<R: Residual>(residuals: &[R], index: &mut [R]) {
    dispatch!(simd => {
        for (cells, residuals) in index.as_chunks_mut().0.iter_mut().zip(residuals.as_chunks().0) {
            *cells = *residuals;
            Tile { simd, cells }.sort();
        }
        for bits in TILE.ilog2()..index.len().ilog2() {
            merge_tiles(simd, index, bits);
        }
        for cells in index.as_chunks_mut().0 {
            Tile { simd, cells }.transpose();
        }
    });
}

/// Merges sorted runs of `2^bits` cells in pairs. Each cell first faces its mirror image.
#[inline(always)]
fn merge_tiles<R: Residual, S: Simd>(simd: S, cells: &mut [R], bits: u32) {
    let lanes = Row::<R, S>::LEN;
    for bit in (TILE.ilog2()..=bits).rev() {
        let mirror = if bit == bits { (1 << bit) - lanes } else { 0 };
        for pair in cells.chunks_exact_mut(2 << bit) {
            let (front, back) = pair.split_at_mut(1 << bit);
            for (start, front) in (0..).step_by(lanes).zip(front.chunks_exact_mut(lanes)) {
                let back = &mut back[start ^ mirror..][..lanes];
                let a = Row::<R, S>::from_slice(simd, front);
                let b = Row::<R, S>::from_slice(simd, back);
                let b = if bit == bits { b.reverse() } else { b };
                a.min(b).store_slice(front);
                (if bit == bits { a.max(b).reverse() } else { a.max(b) }).store_slice(back);
            }
        }
    }
    for cells in cells.as_chunks_mut().0 {
        Tile { simd, cells }.finish();
    }
}

struct Tile<'a, R, S> {
    simd: S,
    cells: &'a mut [R; TILE],
}

type Row<R, S> = <R as Lane>::Row<S>;
/// The rows that a pass holds in registers.
type Rows<R, S> = [Row<R, S>; 8];

/// The steps are written out, because each stride and each shuffle must be a constant.
impl<R: Residual, S: Simd> Tile<'_, R, S> {
    const LANES: usize = Row::<R, S>::LEN;
    const LANE_BITS: u32 = Self::LANES.ilog2();
    const ROW_BITS: u32 = TILE.ilog2() - Self::LANE_BITS;

    #[inline(always)]
    fn sort(mut self) {
        self.pass(
            [0, 1, 2],
            Self::stride(2),
            #[inline(always)]
            |rows| {
                let fours = exchange(exchange(exchange(rows, 1), 3), 1);
                exchange(exchange(exchange(fours, 7), 2), 1)
            },
        );
        self.merge_rows(3);
        self.merge_rows(4);
        self.merge_rows(5);
        self.merge_columns::<0, true>();
        self.merge_columns::<1, true>();
        self.merge_columns::<2, true>();
        self.merge_columns::<3, true>();
    }

    /// Sorts a tile that rises and then falls, or the other way round.
    #[inline(always)]
    fn finish(mut self) {
        match Self::LANE_BITS {
            2 => self.merge_columns::<1, false>(),
            3 => self.merge_columns::<2, false>(),
            _ => self.merge_columns::<3, false>(),
        }
    }

    #[inline(always)]
    fn transpose(mut self) {
        self.step_down(Self::LANE_BITS, interleave);
    }

    /// Merges runs of `2^bit` rows in pairs, if there are so many.
    #[inline(always)]
    fn merge_rows(&mut self, bit: u32) {
        if bit < Self::ROW_BITS {
            self.pass(
                [bit - 2, bit - 1, bit],
                Self::stride(bit) | Self::strides_below(bit - 2),
                #[inline(always)]
                |rows| exchange(exchange(exchange(rows, 7), 2), 1),
            );
            self.step_down(bit - 2, exchange);
        }
    }

    /// The same for runs of `2^BIT` columns. Without `MIRROR`, the second run falls.
    #[inline(always)]
    fn merge_columns<const BIT: u32, const MIRROR: bool>(&mut self) {
        if const { BIT < Self::LANE_BITS } {
            let simd = self.simd;
            let rest = Self::ROW_BITS - 2;
            self.pass(
                [rest, rest + 1, 0],
                Self::strides_below(rest),
                #[inline(always)]
                |rows| {
                    let mut merged = rows;
                    for (number, row) in merged.iter_mut().enumerate() {
                        *row = match MIRROR {
                            true => order(simd, *row, rows[7 - number], (2 << BIT) - 1),
                            false => order(simd, *row, *row, 1 << BIT),
                        };
                        *row = if BIT > 2 { order(simd, *row, *row, 4) } else { *row };
                        *row = if BIT > 1 { order(simd, *row, *row, 2) } else { *row };
                        *row = if BIT > 0 { order(simd, *row, *row, 1) } else { *row };
                    }
                    exchange(exchange(merged, 2), 1)
                },
            );
            self.step_down(rest, exchange);
        }
    }

    /// Takes `step` between the rows whose numbers differ in one of the low `bits`, highest first.
    #[inline(always)]
    fn step_down(&mut self, bits: u32, step: impl Fn(Rows<R, S>, usize) -> Rows<R, S>) {
        if bits > 3 {
            self.pass(
                [1, 2, 3],
                Self::stride(3),
                #[inline(always)]
                |rows| step(rows, 4),
            );
        }
        self.pass(
            [0, 1, 2],
            Self::stride(2),
            #[inline(always)]
            |rows| {
                let rows = if bits > 2 { step(rows, 4) } else { rows };
                step(if bits > 1 { step(rows, 2) } else { rows }, 1)
            },
        );
    }

    /// How many cells apart are two rows whose numbers differ in just `bit`.
    #[inline(always)]
    fn stride(bit: u32) -> usize {
        1 << if bit < Self::LANE_BITS { Self::ROW_BITS + bit } else { bit }
    }

    #[inline(always)]
    fn strides_below(bit: u32) -> usize {
        (0..bit).map(Self::stride).sum()
    }

    /// Changes all the rows, eight at a time. The first of each eight has the three `bits` of its
    /// number clear. The others are reached by flipping the first bit, the second, and the strides
    /// of `third`.
    #[inline(always)]
    fn pass(&mut self, bits: [u32; 3], third: usize, change: impl Fn(Rows<R, S>) -> Rows<R, S>) {
        let [a, b, c] = [Self::stride(bits[0]), Self::stride(bits[1]), third];
        let partners = [0, a, b, a | b, c, a | c, b | c, a | b | c];
        let free = (TILE - Self::LANES) & !(a | b | Self::stride(bits[2]));
        let mut first = 0usize;
        for _ in 0..TILE / Self::LANES / 8 {
            let mut rows = [Row::<R, S>::splat(self.simd, R::ZERO); 8];
            for (row, partner) in rows.iter_mut().zip(partners) {
                *row =
                    SimdBase::from_slice(self.simd, &self.cells[first ^ partner..][..Self::LANES]);
            }
            for (row, partner) in change(rows).iter().zip(partners) {
                row.store_slice(&mut self.cells[first ^ partner..][..Self::LANES]);
            }
            // The next number that has only the free bits.
            first = first.wrapping_sub(free) & free;
        }
    }
}

/// Each lane of `row` faces the lane of `other` that differs in the bits of `partner`. The earlier
/// of the two lanes keeps the less.
#[inline(always)]
fn order<S: Simd, V: SimdInt<S, Element: Residual>>(
    simd: S,
    row: V,
    other: V,
    partner: usize,
) -> V {
    let facing = V::from_fn(
        simd,
        #[inline(always)]
        |lane| other[(lane ^ partner) % V::LEN],
    );
    let is_earlier = V::from_fn(
        simd,
        #[inline(always)]
        |lane| (lane < lane ^ partner).into(),
    );
    is_earlier.simd_gt(V::Element::ZERO).select(row.min(facing), row.max(facing))
}

/// Orders each two rows that differ in just the bits of `partner`.
#[inline(always)]
fn exchange<S: Simd, V: SimdInt<S>>(rows: [V; 8], partner: usize) -> [V; 8] {
    let mut ordered = rows;
    for row in 0..8 {
        let other = row ^ partner;
        ordered[row] =
            if row < other { rows[row].min(rows[other]) } else { rows[row].max(rows[other]) };
    }
    ordered
}

/// Interleaves the lanes of each two rows that differ in just the bit `partner`.
#[inline(always)]
fn interleave<S: Simd, V: SimdInt<S>>(mut rows: [V; 8], partner: usize) -> [V; 8] {
    for row in 0..8 {
        if row & partner == 0 {
            (rows[row], rows[row | partner]) = rows[row].interleave(rows[row | partner]);
        }
    }
    rows
}

#[test]
fn every_width_of_block_is_sorted() {
    fn check<R: Residual>(rng: &mut fastrand::Rng) {
        for bits in BLOCK_LIMITS[0].ilog2()..=BLOCK_LIMITS[1].ilog2() {
            let mut residuals: Vec<R> =
                (0..1 << bits).map(|_| R::wrap(rng.i64(..) >> rng.u32(..64))).collect();
            let mut index = residuals.clone();
            sort_into(&residuals, &mut index);
            residuals.sort_unstable();
            assert_eq!(index, residuals);
            let runs = residuals.chunks(index.len() / (PIVOTS + 1)).take(PIVOTS);
            assert!(runs.map(|run| run[run.len() - 1]).eq(pivots_of(&index)));
        }
    }
    crate::tests::levels::on_every_level(|| {
        let rng = &mut fastrand::Rng::with_seed(2);
        check::<i16>(rng);
        check::<i32>(rng);
        check::<i64>(rng);
    });
}
