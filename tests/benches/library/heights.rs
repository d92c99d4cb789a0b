//! Neither library can count above a threshold, so the rival here is the contest-style solution.

use divan::Bencher;
use rangekit_core::HeightsKind;
use rangekit_tests::{Problem, Solution, SortedBlocks};

use crate::{Calls, benchmarks, loaded, range};

const PROBLEM: Problem = Problem::Heights;

benchmarks!(at_least: mix [1, 2], add [1], count_at_least [2]);
benchmarks!(within: count_within [2]);
benchmarks!(sorted_blocks: mix_sorted_blocks [1, 2]);

fn at_least(bencher: Bencher, work: &Calls) {
    ours::<false>(bencher, work);
}

fn within(bencher: Bencher, work: &Calls) {
    ours::<true>(bencher, work);
}

/// Each count is followed by `optimize`, as its documentation advises.
fn ours<const WITHIN: bool>(bencher: Bencher, work: &Calls) {
    let mut heights = loaded::<HeightsKind<i64>>(work.case.elements.iter().copied());
    work.time::<SortedBlocks>(bencher, |[code, left, right, number, _]| {
        let range = range(left, right);
        if code == 1 {
            return heights.add(range, number).map(|()| None).unwrap();
        }
        let count = if WITHIN {
            heights.count_within(range, number..1 << 40)
        } else {
            heights.count_at_least(range, number)
        };
        heights.optimize();
        Some(count.unwrap() as i64)
    });
}

fn sorted_blocks(bencher: Bencher, work: &Calls) {
    let mut blocks = SortedBlocks::new(work.case.elements.clone());
    work.time::<SortedBlocks>(bencher, |operation| blocks.apply(operation));
}
