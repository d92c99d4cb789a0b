//! Decides whether sorting blocks pays.
//!
//! A count earns for each block that straddles its threshold, which is a scan that sorting saves:
//! one unit for each byte of a residual. An update pays what it costs to keep a block sorted,
//! whether it does that or not. Blocks are sorted while the balance is high, and left to go stale
//! while it is low.
//!
//! Counts take `&self`, so the fields are atomic. They only steer effort, never an answer, so a
//! write lost to a race does no harm, and loads and stores are all that a target must have.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::sizes::{MOST_SORTS, RESORT_COST, SORT_COST};

/// The most that is saved up, so that a change of workload soon tells.
const LIMIT: usize = 4 * MOST_SORTS * SORT_COST;
/// Only the balance above this buys sorts, which bounds what one call spends on them.
const SURPLUS: usize = LIMIT - MOST_SORTS * SORT_COST;

#[derive(Debug)]
pub struct Ledger {
    balance: AtomicUsize,
    /// As in [`Effort`], for the last count that missed a block.
    missed: AtomicUsize,
}

/// What one count met.
#[derive(Default)]
pub struct Effort {
    pub earned: usize,
    /// One past the last block that it had to scan, or 0.
    pub missed: usize,
}

impl Ledger {
    pub const fn new() -> Self {
        Self { balance: AtomicUsize::new(0), missed: AtomicUsize::new(0) }
    }

    #[inline(always)]
    pub fn earn(&self, effort: Effort) {
        let balance = self.balance.load(Relaxed);
        // Threads that only read sorted blocks soon stop writing here, and so share the cache line.
        if balance < LIMIT {
            self.balance.store(LIMIT.min(balance + effort.earned), Relaxed);
        }
        if balance > SURPLUS && effort.missed > 0 {
            self.missed.store(effort.missed, Relaxed);
        }
    }

    /// Returns whether the block should stay sorted.
    #[inline(always)]
    pub fn pay_for_update(&mut self) -> bool {
        let balance = self.balance.get_mut();
        *balance = balance.saturating_sub(RESORT_COST);
        *balance > LIMIT / 8
    }

    /// Pays for sorting a block, if the balance allows.
    #[inline(always)]
    pub fn buy_sort(&mut self) -> bool {
        let balance = self.balance.get_mut();
        let can_afford = *balance > SURPLUS;
        if can_afford {
            *balance -= SORT_COST;
        }
        can_afford
    }

    #[inline(always)]
    pub fn has_missed(&mut self) -> bool {
        *self.missed.get_mut() > 0
    }

    #[inline(always)]
    pub fn take_missed(&mut self) -> usize {
        core::mem::take(self.missed.get_mut())
    }
}

/// A copy starts its own accounts.
impl Clone for Ledger {
    fn clone(&self) -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use crate::Heights;
    use crate::heights::blocks::Blocks;
    use crate::heights::packing::{Width, with_blocks};

    type T = i32;
    const LEN: usize = 4096;

    fn unsorted(heights: &Heights<T, LEN>) -> usize {
        with_blocks!(heights.open(), |blocks| {
            (0..blocks.plan.block_of(LEN)).filter(|&block| !blocks.frame(block).is_sorted).count()
        })
    }

    #[test]
    fn blocks_are_sorted_only_while_counts_pay_for_it() {
        let mut heights = Heights::<T, LEN>::new();
        heights.load((0..LEN as T).map(|index| index % 13)).unwrap();
        let width = heights.open().plan.width();
        let mut unsorted_after = |counts, updates| {
            for _ in 0..counts {
                assert_eq!(heights.count_at_least(.., 12), Ok(LEN / 13));
                heights.optimize();
            }
            for amount in [-1, 1].repeat(updates) {
                heights.add(1..width + 1, amount).unwrap();
            }
            unsorted(&heights)
        };
        assert_eq!(unsorted_after(1, 0), LEN / width);
        assert_eq!(unsorted_after(5000, 0), 0);
        assert_eq!(unsorted_after(0, 2), 0);
        assert_eq!(unsorted_after(0, 100), 2);
    }
}
