use ac_library::{LazySegtree, MapMonoid, Monoid};
use divan::Bencher;
use ftree::FenwickTree;
use rangekit_core::ProgressionKind;
use rangekit_tests::{Fenwicks, Problem};

use crate::{CALLS_A_SAMPLE, Calls, SAMPLES, SIZES, benchmarks, loaded, range};

const PROBLEM: Problem = Problem::Progression;

benchmarks!(ours: mix [1, 2], add [1], get [2]);
benchmarks!(fenwick_trees: mix_ftree [1, 2], add_ftree [1], get_ftree [2]);
benchmarks!(lazy_tree: mix_ac_library [1, 2], add_ac_library [1], get_ac_library [2]);

fn ours(bencher: Bencher, work: &Calls) {
    let mut array = loaded::<ProgressionKind<i64>>(work.case.elements.iter().copied());
    work.time::<Fenwicks>(bencher, |[code, left, right, first, step]| match code {
        1 => array.add(range(left, right), first, step).map(|()| None).unwrap(),
        _ => Some(array.get(left as usize - 1).unwrap()),
    });
}

/// One element in 512 is near the limit, so that no update is plainly safe from overflow.
/// Each call adds to a range, or takes away what the last one added.
#[divan::bench(args = SIZES, sample_count = SAMPLES, sample_size = CALLS_A_SAMPLE)]
fn add_among_sentinels(bencher: Bencher, len: usize) {
    let element = |index| if index % 512 == 0 { i64::MAX - 1000 } else { index as i64 % 200 };
    let mut array = loaded::<ProgressionKind<i64>>((0..len).map(element));
    let mut rng = fastrand::Rng::with_seed(1);
    let pair = |_| {
        let ends = [rng.i64(1..=len as i64), rng.i64(1..=len as i64)];
        let range = range(ends[0].min(ends[1]), ends[0].max(ends[1]));
        let amount = rng.i64(1..=900);
        [(range.clone(), amount), (range, -amount)]
    };
    // One more addition follows the timed calls, so that the check has something to find.
    let updates: Vec<_> = (0..SAMPLES * CALLS_A_SAMPLE / 2 + 1).flat_map(pair).collect();
    let mut updates = updates.into_iter();
    let mut add_next = || {
        let (range, amount) = updates.next().expect("the samples are as set");
        array.add(range.clone(), amount, 0).unwrap();
        (range, amount)
    };
    bencher.bench_local(&mut add_next);

    let (range, amount) = std::iter::repeat_with(add_next).find(|last| last.1 > 0).unwrap();
    let expected = |index| element(index) + if range.contains(&index) { amount } else { 0 };
    assert!(array.iter().eq((0..len).map(expected)));
}

fn fenwick_trees(bencher: Bencher, work: &Calls) {
    let start = &work.case.elements;
    let [mut intercepts, mut slopes] =
        [(); 2].map(|()| FenwickTree::from_iter(std::iter::repeat_n(0, start.len() + 1)));
    work.time::<Fenwicks>(bencher, |[code, left, right, first, step]| {
        let index = left as usize - 1;
        if code == 2 {
            return Some(
                intercepts.prefix_sum(index + 1, start[index])
                    + slopes.prefix_sum(index + 1, 0) * left,
            );
        }
        for (tree, amount) in [(&mut intercepts, first - step * left), (&mut slopes, step)] {
            tree.add_at(index, amount);
            tree.sub_at(right as usize, amount);
        }
        None
    });
}

/// An element is an intercept and a slope, and so is a change to it.
struct Lines;

impl Monoid for Lines {
    type S = (i64, i64);

    fn identity() -> Self::S {
        (0, 0)
    }

    /// No product is ever asked for, so this is as cheap as can be.
    fn binary_operation(&left: &Self::S, _: &Self::S) -> Self::S {
        left
    }
}

impl MapMonoid for Lines {
    type M = Self;
    type F = (i64, i64);

    fn identity_map() -> Self::F {
        (0, 0)
    }

    fn mapping(change: &Self::F, line: &(i64, i64)) -> (i64, i64) {
        Self::composition(change, line)
    }

    fn composition(a: &Self::F, b: &Self::F) -> Self::F {
        (a.0 + b.0, a.1 + b.1)
    }
}

fn lazy_tree(bencher: Bencher, work: &Calls) {
    let mut tree = LazySegtree::<Lines>::from(
        work.case.elements.iter().map(|&value| (value, 0)).collect::<Vec<_>>(),
    );
    work.time::<Fenwicks>(bencher, |[code, left, right, first, step]| {
        if code == 1 {
            tree.apply_range(range(left, right), (first - step * left, step));
            return None;
        }
        let (intercept, slope) = tree.get(left as usize - 1);
        Some(intercept + slope * left)
    });
}
