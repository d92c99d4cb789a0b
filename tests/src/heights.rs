use std::ops::Range;

use crate::Solution;

/// Square-root decomposition with a sorted copy of each block.
pub type SortedBlocks = Blocks<true>;
/// Blocks with bounds, scanned where those straddle the threshold.
pub type PrunedScan = Blocks<false>;

/// Values are taken to fit 32 bits, as the statement's do.
pub struct Blocks<const SORTED: bool> {
    width: usize,
    values: Vec<i32>,
    offsets: Vec<i32>,
    bounds: Vec<(i32, i32)>,
    /// Each block's values with their indices, in ascending order.
    sorted: Vec<(i32, u32)>,
}

impl<const SORTED: bool> Blocks<SORTED> {
    fn span(&self, block: usize) -> Range<usize> {
        block * self.width..self.values.len().min((block + 1) * self.width)
    }

    fn measure(&mut self, block: usize) {
        let values = self.values[self.span(block)].iter();
        self.bounds[block] = values
            .fold((i32::MAX, i32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    }

    fn add_part(&mut self, block: usize, part: Range<usize>, amount: i32) {
        self.values[part.clone()].iter_mut().for_each(|value| *value += amount);
        self.measure(block);
        if SORTED {
            let span = self.span(block);
            let entries = &mut self.sorted[span];
            let (moved, kept): (Vec<_>, Vec<_>) =
                entries.iter().partition(|entry| part.contains(&(entry.1 as usize)));
            let moved = moved.into_iter().map(|(value, index): (i32, u32)| (value + amount, index));
            entries.iter_mut().zip(moved.chain(kept)).for_each(|(slot, entry)| *slot = entry);
            // Two runs, which the stable sort merges.
            entries.sort_by_key(|entry| entry.0);
        }
    }

    fn count_part(&self, block: usize, part: Range<usize>, threshold: i32) -> usize {
        let (threshold, (low, high)) = (threshold - self.offsets[block], self.bounds[block]);
        if low >= threshold {
            part.len()
        } else if high < threshold {
            0
        } else if SORTED && part.len() == self.width {
            self.width - self.sorted[part].partition_point(|entry| entry.0 < threshold)
        } else {
            self.values[part].iter().map(|&value| u32::from(value >= threshold)).sum::<u32>()
                as usize
        }
    }
}

impl<const SORTED: bool> Solution for Blocks<SORTED> {
    const FIELDS: &[usize] = &[3, 3];

    fn new(elements: Vec<i64>) -> Self {
        let width = if SORTED { elements.len().isqrt() } else { 512 };
        let values: Vec<_> = elements.into_iter().map(|element| element as i32).collect();
        let mut sorted: Vec<_> = values.iter().copied().zip(0..).take_while(|_| SORTED).collect();
        sorted.chunks_mut(width).for_each(|block| block.sort_unstable_by_key(|entry| entry.0));
        let count = values.len().div_ceil(width);
        let mut blocks =
            Self { width, values, offsets: vec![0; count], bounds: vec![(0, 0); count], sorted };
        (0..count).for_each(|block| blocks.measure(block));
        blocks
    }

    fn apply(&mut self, [code, left, right, number, _]: [i64; 5]) -> Option<i64> {
        let (start, end, number, width) =
            (left as usize - 1, right as usize, number as i32, self.width);
        let (first, last) = (start / width, (end - 1) / width);
        let part = |block: usize| start.max(block * width)..end.min((block + 1) * width);
        if code == 2 {
            return Some(
                (first..last + 1)
                    .map(|block| self.count_part(block, part(block), number) as i64)
                    .sum(),
            );
        }
        self.add_part(first, part(first), number);
        if first < last {
            self.offsets[first + 1..last].iter_mut().for_each(|offset| *offset += number);
            self.add_part(last, part(last), number);
        }
        None
    }
}
