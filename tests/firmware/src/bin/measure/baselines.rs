//! What a firmware author would write instead. None of it checks arguments or overflow.
//!
//! `N` is a power of two, and indices are taken modulo it: that costs less than a bounds check.

use core::ops::Range;

/// Two Fenwick trees, of intercepts and of slopes, over the starting values.
pub struct Fenwicks<const N: usize> {
    pub values: [i32; N],
    trees: [[i32; N]; 2],
}

impl<const N: usize> Fenwicks<N> {
    pub const fn new() -> Self {
        Self { values: [0; N], trees: [[0; N]; 2] }
    }

    fn add_from(tree: &mut [i32; N], mut index: usize, amount: i32) {
        while index < N {
            tree[index] += amount;
            index |= index + 1;
        }
    }

    fn sum_to(tree: &[i32; N], index: usize) -> i32 {
        let (mut sum, mut end) = (0, index + 1);
        while end > 0 {
            sum += tree[(end - 1) % N];
            end &= end - 1;
        }
        sum
    }

    pub fn add(&mut self, range: Range<usize>, first: i32, step: i32) {
        let ([intercepts, slopes], intercept) =
            (&mut self.trees, first - step * range.start as i32);
        Self::add_from(intercepts, range.start, intercept);
        Self::add_from(intercepts, range.end, -intercept);
        Self::add_from(slopes, range.start, step);
        Self::add_from(slopes, range.end, -step);
    }

    pub fn get(&self, index: usize) -> i32 {
        let [intercepts, slopes] = &self.trees;
        self.values[index % N]
            + Self::sum_to(intercepts, index)
            + Self::sum_to(slopes, index) * index as i32
    }
}

/// A change that a lazy tree holds back.
pub trait Tag: Copy {
    const NONE: Self;
    fn then(self, next: Self) -> Self;
}

/// An intercept and a slope.
impl Tag for [i32; 2] {
    const NONE: Self = [0, 0];

    fn then(self, next: Self) -> Self {
        [self[0] + next[0], self[1] + next[1]]
    }
}

/// Whether it mirrors, and the shift after that.
impl Tag for (bool, i64) {
    const NONE: Self = (false, 0);

    fn then(self, next: Self) -> Self {
        (self.0 != next.0, if next.0 { next.1 - self.1 } else { next.1 + self.1 })
    }
}

/// A bottom-up lazy segment tree in the AtCoder Library's style. Neither problem has a range
/// query, so it is spared that library's products, and the pass that recomputes them.
pub struct LazyTree<T, const N: usize>([[T; N]; 2]);

impl<T: Tag, const N: usize> LazyTree<T, N> {
    pub const fn new() -> Self {
        Self([[T::NONE; N]; 2])
    }

    fn node(&mut self, node: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[node % (2 * N)]
    }

    fn tag(&mut self, node: usize, tag: T) {
        *self.node(node) = self.node(node).then(tag);
    }

    fn push_down(&mut self, node: usize) {
        let tag = core::mem::replace(self.node(node), T::NONE);
        self.tag(2 * node, tag);
        self.tag(2 * node + 1, tag);
    }

    pub fn apply(&mut self, range: Range<usize>, tag: T) {
        let (mut left, mut right) = (range.start + N, range.end + N);
        for height in (1..N.ilog2() + 1).rev() {
            if left % (1 << height) != 0 {
                self.push_down(left >> height);
            }
            if right % (1 << height) != 0 {
                self.push_down((right - 1) >> height);
            }
        }
        while left < right {
            if left % 2 == 1 {
                self.tag(left, tag);
            }
            if right % 2 == 1 {
                self.tag(right - 1, tag);
            }
            (left, right) = (left.div_ceil(2), right / 2);
        }
    }

    pub fn get(&mut self, index: usize) -> T {
        for height in (1..N.ilog2() + 1).rev() {
            self.push_down((index + N) >> height);
        }
        *self.node(index + N)
    }
}

/// An array, and a loop over it.
pub struct PlainLoop<const N: usize>(pub [i32; N]);

impl<const N: usize> PlainLoop<N> {
    pub const fn new() -> Self {
        Self([0; N])
    }

    pub fn add(&mut self, range: Range<usize>, amount: i32) {
        self.0.get_mut(range).unwrap_or_default().iter_mut().for_each(|value| *value += amount);
    }

    pub fn count(&self, range: Range<usize>, threshold: i32) -> usize {
        self.0.get(range).unwrap_or_default().iter().filter(|&&value| value >= threshold).count()
    }

    pub fn max(&self, range: Range<usize>) -> Option<i32> {
        self.0.get(range)?.iter().copied().max()
    }

    pub fn sum(&self, range: Range<usize>) -> i64 {
        self.0.get(range).unwrap_or_default().iter().map(|&value| i64::from(value)).sum()
    }
}

const WIDTH: usize = 64;

/// Blocks with an offset, each kept sorted as (value, slot) pairs by a linear merge.
pub struct SortedBlocks<const BLOCKS: usize>([(i32, [(i32, u8); WIDTH]); BLOCKS]);

impl<const BLOCKS: usize> SortedBlocks<BLOCKS> {
    pub const fn new() -> Self {
        Self([(0, [(0, 0); WIDTH]); BLOCKS])
    }

    pub fn load(&mut self, values: &[i32]) {
        for ((offset, entries), values) in self.0.iter_mut().zip(values.as_chunks::<WIDTH>().0) {
            *offset = 0;
            for (slot, &value) in values.iter().enumerate() {
                let rank = values
                    .iter()
                    .enumerate()
                    .filter(|&(other, &at)| (at, other) < (value, slot))
                    .count();
                entries[rank % WIDTH] = (value, slot as u8);
            }
        }
    }

    /// Each block that `range` meets, with the slots that it covers.
    fn blocks(range: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
        (range.start / WIDTH..range.end.div_ceil(WIDTH)).map(move |block| {
            (
                block % BLOCKS,
                range.start.saturating_sub(block * WIDTH)..WIDTH.min(range.end - block * WIDTH),
            )
        })
    }

    pub fn add(&mut self, range: Range<usize>, amount: i32) {
        for (block, slots) in Self::blocks(range) {
            let (offset, entries) = &mut self.0[block];
            if slots.len() == WIDTH {
                *offset += amount;
                continue;
            }
            let (mut moved, mut moved_len, mut kept_len) = ([(0, 0); WIDTH], 0, 0);
            for index in 0..WIDTH {
                let (value, slot) = entries[index];
                if slots.contains(&slot.into()) {
                    moved[moved_len % WIDTH] = (value + amount, slot);
                    moved_len += 1;
                } else {
                    entries[kept_len % WIDTH] = (value, slot);
                    kept_len += 1;
                }
            }
            while moved_len > 0 {
                let last = (moved_len + kept_len - 1) % WIDTH;
                if kept_len > 0
                    && entries[(kept_len - 1) % WIDTH].0 > moved[(moved_len - 1) % WIDTH].0
                {
                    kept_len -= 1;
                    entries[last] = entries[kept_len % WIDTH];
                } else {
                    moved_len -= 1;
                    entries[last] = moved[moved_len % WIDTH];
                }
            }
        }
    }

    pub fn count(&self, range: Range<usize>, threshold: i32) -> usize {
        let count = |(block, slots): (usize, Range<usize>)| {
            let (offset, entries) = &self.0[block];
            let key = threshold - offset;
            if slots.len() < WIDTH {
                entries
                    .iter()
                    .filter(|&&(value, slot)| value >= key && slots.contains(&slot.into()))
                    .count()
            } else if entries[0].0 >= key {
                WIDTH
            } else if entries[WIDTH - 1].0 < key {
                0
            } else {
                WIDTH - entries.partition_point(|&(value, _)| value < key)
            }
        };
        Self::blocks(range).map(count).sum()
    }
}
