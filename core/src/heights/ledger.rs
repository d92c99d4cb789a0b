//! Decides whether sorted keys pay for their upkeep.
//!
//! Counts earn one unit for each block that straddles their threshold, which is a scan that sorted
//! keys save. Updates pay what keeping the keys sorted costs, whether they do it or not. Keys are
//! kept sorted while the balance is in its upper half.
//!
//! Counts take `&self`, so the fields are atomic. They only steer effort, never an answer, so a
//! write lost to a race does no harm, and loads and stores are all that a target must have.

use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::kernel::SORT_COST;

/// Half of this is also the most that one call spends on sorting.
const LIMIT: usize = SORT_COST * if cfg!(feature = "simd") { 128 } else { 4 };

pub struct Ledger {
    balance: AtomicUsize,
    /// The blocks from the first unsorted one that a recent count scanned to that count's end.
    missed: [AtomicUsize; 2],
}

impl Ledger {
    pub const fn new() -> Self {
        Self { balance: AtomicUsize::new(0), missed: [const { AtomicUsize::new(0) }; 2] }
    }

    #[inline(always)]
    pub fn earn(&self, straddling: usize) {
        let balance = self.balance.load(Relaxed);
        // Threads that only read soon stop writing here, and so share the cache line.
        if balance < LIMIT {
            self.balance.store(LIMIT.min(balance + straddling), Relaxed);
        }
    }

    /// Pays `cost`. Returns whether the work is worth doing.
    #[inline(always)]
    pub fn pay(&mut self, cost: usize) -> bool {
        let balance = self.balance.get_mut();
        *balance = balance.saturating_sub(cost);
        self.is_flush()
    }

    #[inline(always)]
    pub fn is_flush(&self) -> bool {
        self.balance.load(Relaxed) > LIMIT / 2
    }

    #[inline(always)]
    pub fn note_missed(&self, blocks: Range<usize>) {
        if self.missed[1].load(Relaxed) == 0 {
            self.missed[0].store(blocks.start, Relaxed);
            self.missed[1].store(blocks.end, Relaxed);
        }
    }

    #[inline(always)]
    pub fn take_missed(&mut self) -> Range<usize> {
        let [start, end] = &mut self.missed;
        *start.get_mut()..core::mem::take(end.get_mut())
    }
}

/// A copy starts its own accounts.
impl Clone for Ledger {
    fn clone(&self) -> Self {
        Self::new()
    }
}
