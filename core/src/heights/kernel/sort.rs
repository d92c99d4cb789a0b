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

use fearless_simd::prelude::*;

use crate::heights::packing::Residual;
use crate::sizes::PIVOTS;

#[inline(always)]
pub fn sort<R: Residual, S: Simd>(
    simd: S,
    residuals: &[R],
    index: &mut [R],
    pivots: &mut [R; PIVOTS],
    _again: bool,
) {
    index.copy_from_slice(residuals);
    let mut table = Table { simd, cells: index };
    let row_bits = table.rows().ilog2();
    table.pass_of_eight(
        0,
        #[inline(always)]
        |rows| {
            let fours = exchange(exchange(exchange(rows, 1), 3), 1);
            exchange(exchange(exchange(fours, 7), 2), 1)
        },
    );
    for bit in 3..row_bits {
        table.fold_rows(bit);
        table.merge_rows(bit);
    }
    for bit in 0..R::Fixed::<S>::LEN.ilog2() {
        match bit {
            0 => table.fold_columns::<0>(),
            1 => table.fold_columns::<1>(),
            2 => table.fold_columns::<2>(),
            _ => table.fold_columns::<3>(),
        }
        table.merge_rows(row_bits);
    }
    for bit in (0..R::Fixed::<S>::LEN.ilog2()).rev() {
        table.pass(
            [table.stride(bit)],
            #[inline(always)]
            |[a, b]| a.interleave(b).into(),
        );
    }
    let run = index.len() / PIVOTS;
    for (number, pivot) in pivots.iter_mut().enumerate() {
        *pivot = index[(number + 1) * run - 1];
    }
}

struct Table<'a, R, S> {
    simd: S,
    cells: &'a mut [R],
}

impl<R: Residual, S: Simd> Table<'_, R, S> {
    const LANES: usize = R::Fixed::<S>::LEN;

    #[inline(always)]
    fn rows(&self) -> usize {
        self.cells.len() / Self::LANES
    }

    /// How far apart in memory are two rows whose numbers differ in just `bit`.
    #[inline(always)]
    fn stride(&self, bit: u32) -> usize {
        if 1 << bit < Self::LANES { self.rows() << bit } else { 1 << bit }
    }

    /// Changes every group of rows that differ in just the bits of `partners`.
    #[inline(always)]
    fn pass<const BITS: usize, const ROWS: usize>(
        &mut self,
        partners: [usize; BITS],
        change: impl Fn([R::Fixed<S>; ROWS]) -> [R::Fixed<S>; ROWS],
    ) {
        self.pass_with(partners.iter().sum(), partners, change);
    }

    /// A pass over the rows that differ in just `bit` and the two above it.
    #[inline(always)]
    fn pass_of_eight(&mut self, bit: u32, change: impl Fn([R::Fixed<S>; 8]) -> [R::Fixed<S>; 8]) {
        self.pass([self.stride(bit + 2), self.stride(bit + 1), self.stride(bit)], change);
    }

    /// As [`pass`](Self::pass). The first row of each group has the bits of `clear` clear.
    #[inline(always)]
    fn pass_with<const BITS: usize, const ROWS: usize>(
        &mut self,
        clear: usize,
        partners: [usize; BITS],
        change: impl Fn([R::Fixed<S>; ROWS]) -> [R::Fixed<S>; ROWS],
    ) {
        let mut offsets = [0; ROWS];
        for (row, offset) in offsets.iter_mut().enumerate() {
            for (bit, partner) in partners.iter().rev().enumerate() {
                *offset ^= (row >> bit & 1) * partner;
            }
        }
        let mut first = 0;
        while first < self.cells.len() {
            let mut rows = [R::Fixed::<S>::splat(self.simd, R::ZERO); ROWS];
            for (row, offset) in rows.iter_mut().zip(offsets) {
                *row =
                    SimdBase::from_slice(self.simd, &self.cells[first ^ offset..][..Self::LANES]);
            }
            for (row, offset) in change(rows).iter().zip(offsets) {
                row.store_slice(&mut self.cells[first ^ offset..][..Self::LANES]);
            }
            first = ((first | clear) + Self::LANES) & !clear;
        }
    }

    /// Starts to merge runs of `2^bit` rows in pairs: orders each row with its mirror image.
    #[inline(always)]
    fn fold_rows(&mut self, bit: u32) {
        let mirror = (0..=bit).map(|bit| self.stride(bit)).sum();
        self.pass_with(
            self.stride(bit),
            [mirror],
            #[inline(always)]
            |[a, b]| [a.min(b), a.max(b)],
        );
    }

    /// Finishes a merge within each run of `2^bits` rows.
    #[inline(always)]
    fn merge_rows(&mut self, mut bits: u32) {
        while bits % 3 != 0 {
            bits -= 1;
            self.pass(
                [self.stride(bits)],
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

    /// Merges runs of `2^BIT` columns in pairs, all but within each column.
    #[inline(always)]
    fn fold_columns<const BIT: usize>(&mut self) {
        let simd = self.simd;
        let last_row = self.cells.len() - Self::LANES;
        self.pass_with(
            self.cells.len() / 2,
            [last_row],
            #[inline(always)]
            |[a, b]| {
                let mirror = (2 << BIT) - 1;
                let mut rows = [order(simd, a, b, mirror), order(simd, b, a, mirror)];
                for bit in (0..BIT).rev() {
                    rows = [
                        order(simd, rows[0], rows[0], 1 << bit),
                        order(simd, rows[1], rows[1], 1 << bit),
                    ];
                }
                rows
            },
        );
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
    is_earlier.simd_gt(is_earlier ^ is_earlier).select(row.min(facing), row.max(facing))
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
