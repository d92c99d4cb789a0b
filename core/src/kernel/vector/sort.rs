//! Sorts and searches a block of keys as a square of 32 rows.

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::digits::lanes;
use super::{BLOCK, ROW, Sorted};

type Square<S> = [u16x32<S>; ROW];

/// A bitonic sort. It orders the keys down the columns, so that most comparisons are between whole
/// rows and need no shuffle, and then transposes the square.
#[inline(always)]
pub fn sort<S: Simd>(simd: S, keys: &[u16; BLOCK], sorted: &mut Sorted, _again: bool) {
    let mut square = [u16x32::splat(simd, 0); ROW];
    for (row, keys) in square.iter_mut().zip(keys.as_chunks().0) {
        *row = u16x32::load_array_ref(simd, keys);
    }
    for merged in 1..=BLOCK.ilog2() {
        exchange(simd, &mut square, (1 << merged) - 1);
        for bit in (0..merged - 1).rev() {
            exchange(simd, &mut square, 1 << bit);
        }
    }
    let sorted = sorted.as_chunks_mut().0;
    square[ROW - 1].store_array(&mut sorted[ROW]);
    for bit in (0..ROW.ilog2()).rev() {
        for (low, high) in pairs(1 << bit) {
            (square[low], square[high]) = square[low].interleave(square[high]);
        }
    }
    for (row, keys) in square.iter().zip(sorted) {
        row.store_array(keys);
    }
}

/// Orders each two keys whose positions, `32 * column + row`, differ in just the bits of `partner`.
#[inline(always)]
fn exchange<S: Simd>(simd: S, square: &mut Square<S>, partner: usize) {
    let (rows, columns) = (partner % ROW, partner / ROW);
    if columns == 0 {
        for (low, high) in pairs(rows) {
            (square[low], square[high]) =
                (square[low].min(square[high]), square[low].max(square[high]));
        }
    } else {
        let across = u8x64::from_fn(simd, |byte| byte as u8) ^ (2 * columns as u8);
        let is_low = (lanes(simd) & (1 << columns.ilog2())).simd_eq(0);
        // A key faces one in its own row or, at the start of a merge, in the opposite row.
        for a in 0..ROW / 2 {
            let b = ROW - 1 - a;
            let [facing_a, facing_b] =
                [square[a ^ rows].swizzle_dyn(across), square[b ^ rows].swizzle_dyn(across)];
            square[a] = is_low.select(square[a].min(facing_a), square[a].max(facing_a));
            square[b] = is_low.select(square[b].min(facing_b), square[b].max(facing_b));
        }
    }
}

/// Each two rows that differ in just the bits of `difference`, the lower first.
#[inline(always)]
fn pairs(difference: usize) -> impl Iterator<Item = (usize, usize)> {
    let top = 1 << difference.ilog2();
    (0..ROW / 2)
        .map(move |pair| (pair + (pair & !(top - 1))) % ROW)
        .map(move |low| (low, (low ^ difference) % ROW))
}

#[inline(always)]
pub fn rank<S: Simd>(simd: S, sorted: &Sorted, key: u16) -> usize {
    let rows = sorted.as_chunks().0;
    let row = rank_in_row(simd, &rows[ROW], key).min(ROW - 1);
    row * ROW + rank_in_row(simd, &rows[row], key).min(ROW - 1)
}

#[inline(always)]
fn rank_in_row<S: Simd>(simd: S, row: &[u16; ROW], key: u16) -> usize {
    (u16x32::load_array_ref(simd, row).simd_lt(key).to_bitmask() as u32).count_ones() as usize
}
