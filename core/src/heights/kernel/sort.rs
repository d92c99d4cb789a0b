//! A bitonic sort of one block.
//!
//! The block is a table with one vector a row. It is sorted down the columns, so that most
//! comparisons are between whole rows and need no shuffle, and then transposed:
//!
//! ```text
//! 0 4        0 1
//! 1 5   ->   2 3        The rows lie in memory in the order that makes the right side
//! 2 6        4 5        come out in place: here 0, 2, 1, 3.
//! 3 7        6 7
//! ```

use core::marker::PhantomData;

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use fearless_simd::prelude::*;
use num_traits::ConstZero;

use crate::heights::packing::Residual;
use crate::simd::{Lane, dispatch};
use crate::sizes::{BLOCK_LIMITS, PIVOTS};

pub fn sort<R: Residual>(residuals: &[R], index: &mut [R], pivots: &mut [R; PIVOTS], _again: bool) {
    // The narrowest block is the one that is sorted most often, and gains most from constants.
    const NARROWEST: usize = BLOCK_LIMITS[0];
    if index.len() == NARROWEST {
        dispatch!(simd => Table::new(simd, &mut index[..NARROWEST]).sort(residuals, pivots));
    } else {
        dispatch!(simd => Table::new(simd, index).sort(residuals, pivots));
    }
}

struct Table<'a, R, S> {
    simd: S,
    /// There are a power of two.
    rows: &'a mut [[u64; 4]],
    lanes: PhantomData<R>,
}

type Row<R, S> = <R as Lane>::Fixed<S>;

impl<'a, R: Residual, S: Simd> Table<'a, R, S> {
    const LANE_BITS: u32 = Row::<R, S>::LEN.ilog2();

    #[inline(always)]
    fn new(simd: S, cells: &'a mut [R]) -> Self {
        Self { simd, rows: bytemuck::cast_slice_mut(cells), lanes: PhantomData }
    }

    #[inline(always)]
    fn row_bits(&self) -> u32 {
        self.rows.len().ilog2()
    }

    #[inline(always)]
    fn sort(mut self, residuals: &[R], pivots: &mut [R; PIVOTS]) {
        must_cast_slice_mut(self.rows.as_flattened_mut()).copy_from_slice(residuals);
        self.pass_of_eight(
            0,
            #[inline(always)]
            |rows| {
                let fours = exchange(exchange(exchange(rows, 1), 3), 1);
                exchange(exchange(exchange(fours, 7), 2), 1)
            },
        );
        let mut mirror = self.stride(0) | self.stride(1) | self.stride(2);
        for bit in 3..self.row_bits() {
            mirror |= self.stride(bit);
            self.pass(
                self.stride(bit),
                [0, mirror],
                #[inline(always)]
                |[a, b]| [a.min(b), a.max(b)],
            );
            self.merge_rows(bit);
        }
        self.merge_columns::<0>();
        self.merge_columns::<1>();
        self.merge_columns::<2>();
        self.merge_columns::<3>();
        for bit in (0..Self::LANE_BITS).rev() {
            self.pass_of_two(
                bit,
                #[inline(always)]
                |[a, b]| a.interleave(b).into(),
            );
        }
        let sorted: &[R] = must_cast_slice(self.rows.as_flattened());
        for (number, pivot) in (1..).zip(pivots) {
            *pivot = sorted[number * (sorted.len() / PIVOTS) - 1];
        }
    }

    /// Finishes a merge within each run of `2^bits` rows.
    #[inline(always)]
    fn merge_rows(&mut self, mut bits: u32) {
        while !bits.is_multiple_of(3) {
            bits -= 1;
            self.pass_of_two(
                bits,
                #[inline(always)]
                |[a, b]| [a.min(b), a.max(b)],
            );
        }
        while bits > 0 {
            bits -= 3;
            self.pass_of_eight(
                bits,
                #[inline(always)]
                |rows| exchange(exchange(exchange(rows, 4), 2), 1),
            );
        }
    }

    /// Merges runs of `2^BIT` columns in pairs, if there are so many.
    #[inline(always)]
    fn merge_columns<const BIT: u32>(&mut self) {
        if const { BIT < Self::LANE_BITS } {
            let simd = self.simd;
            let last_row = self.rows.len() - 1;
            self.pass(
                self.rows.len() / 2,
                [0, last_row],
                #[inline(always)]
                |[a, b]| [merge_lanes(simd, a, b, BIT), merge_lanes(simd, b, a, BIT)],
            );
            self.merge_rows(self.row_bits());
        }
    }

    /// How far apart in memory are two rows whose numbers differ in just `bit`.
    #[inline(always)]
    fn stride(&self, bit: u32) -> usize {
        if bit < Self::LANE_BITS {
            (self.rows.len() << bit) >> Self::LANE_BITS
        } else {
            1 << (bit - Self::LANE_BITS)
        }
    }

    #[inline(always)]
    fn pass_of_two(&mut self, bit: u32, change: impl Fn([Row<R, S>; 2]) -> [Row<R, S>; 2]) {
        self.pass(self.stride(bit), [0, self.stride(bit)], change);
    }

    /// A pass over the rows that differ in just `bit` and the two above it.
    #[inline(always)]
    fn pass_of_eight(&mut self, bit: u32, change: impl Fn([Row<R, S>; 8]) -> [Row<R, S>; 8]) {
        let [a, b, c] = [self.stride(bit), self.stride(bit + 1), self.stride(bit + 2)];
        self.pass(a | b | c, [0, a, b, a | b, c, a | c, b | c, a | b | c], change);
    }

    /// Changes every group of rows. The first of a group has the bits of
    /// `clear` clear, and each of the group differs from that in the bits of one of `partners`.
    #[inline(always)]
    fn pass<const ROWS: usize>(
        &mut self,
        clear: usize,
        partners: [usize; ROWS],
        change: impl Fn([Row<R, S>; ROWS]) -> [Row<R, S>; ROWS],
    ) {
        // The mask changes nothing, but shows the compiler that each row is in bounds.
        let last = self.rows.len() - 1;
        let mut first = 0;
        for _ in 0..self.rows.len() / ROWS {
            let mut rows = [Row::<R, S>::splat(self.simd, R::ZERO); ROWS];
            for (row, partner) in rows.iter_mut().zip(partners) {
                *row = SimdBase::from_slice(
                    self.simd,
                    must_cast_slice(&self.rows[(first ^ partner) & last]),
                );
            }
            for (row, partner) in change(rows).iter().zip(partners) {
                row.store_slice(must_cast_slice_mut(&mut self.rows[(first ^ partner) & last]));
            }
            first = ((first | clear) + 1) & !clear;
        }
    }
}

/// Merges runs of `2^bit` lanes of `row` in pairs. They first face the mirror image of `opposite`.
#[inline(always)]
fn merge_lanes<S: Simd, V: SimdInt<S, Element: Residual>>(
    simd: S,
    row: V,
    opposite: V,
    bit: u32,
) -> V {
    // Written out, because each shuffle must be a constant.
    let row = order(simd, row, opposite, (2 << bit) - 1);
    let row = if bit > 2 { order(simd, row, row, 4) } else { row };
    let row = if bit > 1 { order(simd, row, row, 2) } else { row };
    if bit > 0 { order(simd, row, row, 1) } else { row }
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

#[test]
fn every_width_of_block_is_sorted() {
    fn check<R: Residual>(rng: &mut fastrand::Rng) {
        for bits in BLOCK_LIMITS[0].ilog2()..=BLOCK_LIMITS[1].ilog2() {
            let mut residuals: Vec<R> =
                (0..1 << bits).map(|_| R::wrap(rng.i64(..) >> rng.u32(..64))).collect();
            let mut index = residuals.clone();
            let mut pivots = [R::ZERO; PIVOTS];
            sort(&residuals, &mut index, &mut pivots, false);
            residuals.sort_unstable();
            assert_eq!(index, residuals);
            assert!(
                residuals.chunks(index.len() / PIVOTS).map(|run| run[run.len() - 1]).eq(pivots)
            );
        }
    }
    crate::tests::levels::on_every_level(|| {
        let rng = &mut fastrand::Rng::with_seed(2);
        check::<i16>(rng);
        check::<i32>(rng);
        check::<i64>(rng);
    });
}
