//! Decides whether sorted keys pay for their upkeep.
//!
//! Counts earn one unit for each wide block that straddles their threshold, which is a scan that
//! sorted keys save. Updates pay what keeping the keys sorted costs, whether they do it or not.
//! Blocks are sorted while the balance is high, and left to go stale while it is low.
//!
//! Counts take `&self`, so the fields are atomic. They only steer effort, never an answer, so a
//! write lost to a race does no harm, and loads and stores are all that a target must have.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::kernel::SORT_COST;

/// The most that is saved up, so that a change of workload soon tells.
const LIMIT: usize = SORT_COST * if cfg!(feature = "simd") { 256 } else { 16 };
/// Only the balance above this buys sorts, which bounds what one call spends on them.
const SURPLUS: usize = LIMIT / 4 * 3;

pub struct Ledger {
    balance: AtomicUsize,
    /// One past the last block that a count found unsorted, or 0.
    missed: AtomicUsize,
}

impl Ledger {
    pub const fn new() -> Self {
        Self { balance: AtomicUsize::new(0), missed: AtomicUsize::new(0) }
    }

    /// Credits a count that met `straddling` blocks, the last unsorted one just before `missed`.
    #[inline]
    pub fn earn(&self, straddling: usize, missed: usize) {
        let balance = self.balance.load(Relaxed);
        // Threads that only read sorted blocks soon stop writing here, and so share the cache line.
        if balance < LIMIT {
            self.balance.store(LIMIT.min(balance + straddling), Relaxed);
        }
        if balance > SURPLUS && missed > 0 {
            self.missed.store(missed, Relaxed);
        }
    }

    /// Pays `cost` for an update. Returns whether it should keep sorted keys sorted.
    #[inline]
    pub fn pay(&mut self, cost: usize) -> bool {
        let balance = self.balance.get_mut();
        *balance = balance.saturating_sub(cost);
        *balance > LIMIT / 8
    }

    /// Pays for sorting a block, if the balance allows.
    #[inline]
    pub fn buy_sort(&mut self) -> bool {
        *self.balance.get_mut() > SURPLUS && self.pay(SORT_COST)
    }

    /// The blocks up to the last one missed, which is then forgotten.
    #[inline]
    pub fn take_missed(&mut self) -> core::ops::Range<usize> {
        0..core::mem::take(self.missed.get_mut())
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
    use crate::kernel::BLOCK;

    #[test]
    fn blocks_are_sorted_only_while_counts_pay_for_it() {
        let mut heights = Heights::<i32, { 8 * BLOCK }>::new();
        heights.load((0..8 * BLOCK as i32).map(|index| index % 30)).unwrap();
        let sorted = |heights: &Heights<_, _>| {
            (0..8).filter(|&block| heights.frame(block).unwrap().is_sorted).count()
        };
        let mut sorted_after = |counts, updates| {
            for _ in 0..counts {
                heights.count_at_least(.., 10).unwrap();
                heights.optimize();
            }
            for amount in [-1, 1].repeat(updates) {
                heights.add(1..BLOCK + 1, amount).unwrap();
            }
            sorted(&heights)
        };
        assert_eq!(sorted_after(5, 0), 0);
        assert_eq!(sorted_after(5000, 0), 8);
        assert_eq!(sorted_after(0, 2), 8);
        assert_eq!(sorted_after(0, 100), 6);
    }
}
