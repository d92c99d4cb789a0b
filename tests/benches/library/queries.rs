//! The queries of heights over most of an array, beside a loop over a slice and a lazy tree.

use std::marker::PhantomData;
use std::ops::Range;

use ac_library::{LazySegtree, MapMonoid, Max, Min, Monoid};
use divan::{Bencher, black_box};
use fastrand::Rng;
use rangekit_core::{Element, HeightsKind};

use crate::{SAMPLES, Subject, loaded};

const LEN: usize = 300_000;
const QUESTIONS: usize = 16;

trait Value: Element<Sum: Into<i128>> + From<i32> {}
impl<T: Element<Sum: Into<i128>> + From<i32>> Value for T {}

#[derive(Clone, Copy, Debug)]
enum History {
    Loaded,
    Updated,
}

struct Question<T> {
    range: Range<usize>,
    /// Above all of the first half of the range, so that a search is long.
    threshold: T,
    rank: usize,
}

struct Scene<T> {
    start: Vec<i32>,
    updates: Vec<(Range<usize>, i32)>,
    /// The elements after the updates.
    values: Vec<T>,
    questions: Vec<Question<T>>,
}

impl<T: Value> Scene<T> {
    fn new(history: History) -> Self {
        let mut rng = Rng::with_seed(1);
        let start: Vec<_> = (0..LEN).map(|_| rng.i32(0..990_000)).collect();
        let count = match history {
            History::Loaded => 0,
            History::Updated => 1000,
        };
        let update = |_| {
            let ends = [rng.usize(..LEN), rng.usize(..LEN)];
            (ends[0].min(ends[1])..ends[0].max(ends[1]), rng.i32(-100..=100))
        };
        let updates: Vec<_> = (0..count).map(update).collect();

        let mut values = start.clone();
        for (range, amount) in &updates {
            values[range.clone()].iter_mut().for_each(|value| *value += amount);
        }
        let question = |_| {
            let range = rng.usize(..LEN / 10)..LEN - rng.usize(..LEN / 10);
            let first_half = &values[range.start..range.start + range.len() / 2];
            let threshold = (first_half.iter().max().unwrap() + 1).into();
            Question { threshold, rank: rng.usize(..range.len()), range }
        };
        let questions = (0..QUESTIONS).map(question).collect();
        let values = values.into_iter().map(Into::into).collect();
        Self { start, updates, values, questions }
    }

    fn heights(&self) -> Subject<HeightsKind<T>> {
        let mut heights = loaded::<HeightsKind<T>>(self.start.iter().map(|&value| value.into()));
        for (range, amount) in &self.updates {
            heights.add(range.clone(), (*amount).into()).unwrap();
        }
        heights
    }

    fn tree<M: Summary>(&self) -> LazySegtree<Adding<M>> {
        let leaves: Vec<_> = self.start.iter().map(|&value| M::leaf(value.into())).collect();
        let mut tree = LazySegtree::from(leaves);
        for (range, amount) in &self.updates {
            tree.apply_range(range.clone(), i64::from(*amount));
        }
        tree
    }

    /// Times `ask`, and holds each answer to that of `by_loop`.
    fn time(
        &self,
        bencher: Bencher,
        by_loop: fn(&[T], &Question<T>) -> i64,
        mut ask: impl FnMut(&Question<T>) -> i64,
    ) {
        let solve = |asked: &Question<T>| by_loop(&self.values[asked.range.clone()], asked);
        let answers: Vec<_> = self.questions.iter().map(solve).collect();
        let mut solved = self.questions.iter().zip(&answers).cycle();
        bencher.bench_local(|| {
            let (question, &answer) = solved.next().unwrap();
            assert_eq!(ask(black_box(question)), answer);
        });
    }
}

/// Declares a query's benchmarks: ours, the loop over the range's slice, and perhaps the tree's.
macro_rules! query {
    ($name:ident, $ours:expr, $by_loop:expr $(, $summary:ty, $by_tree:expr)?) => {
        #[divan::bench_group(sample_count = SAMPLES, sample_size = QUESTIONS as u32)]
        mod $name {
            use super::*;

            #[divan::bench(types = [i32, i64], args = [History::Loaded, History::Updated])]
            fn rangekit<T: Value>(bencher: Bencher, history: History) {
                let scene = Scene::<T>::new(history);
                let heights = scene.heights();
                let ask: fn(&Subject<HeightsKind<T>>, &Question<T>) -> i64 = $ours;
                scene.time(bencher, by_loop, |question| ask(&heights, question));
            }

            #[divan::bench(types = [i32, i64], args = [History::Loaded, History::Updated])]
            fn slice<T: Value>(bencher: Bencher, history: History) {
                let scene = Scene::<T>::new(history);
                let ask = |question: &Question<T>| {
                    by_loop(&scene.values[question.range.clone()], question)
                };
                scene.time(bencher, by_loop, ask);
            }

            $(
                #[divan::bench(args = [History::Loaded, History::Updated])]
                fn ac_library(bencher: Bencher, history: History) {
                    let scene = Scene::<i64>::new(history);
                    let mut tree = scene.tree();
                    let ask: fn(&mut LazySegtree<Adding<$summary>>, &Question<i64>) -> i64 = $by_tree;
                    scene.time(bencher, by_loop, |question| ask(&mut tree, question));
                }
            )?

            fn by_loop<T: Value>(slice: &[T], question: &Question<T>) -> i64 {
                let ask: fn(&[T], &Question<T>) -> i64 = $by_loop;
                ask(slice, question)
            }
        }
    };
}

query!(
    min,
    |heights, asked| heights.min(asked.range.clone()).unwrap().unwrap().into(),
    |slice, _| slice.iter().copied().min().unwrap().into(),
    Min<i64>,
    |tree, asked| tree.prod(asked.range.clone())
);

query!(
    max,
    |heights, asked| heights.max(asked.range.clone()).unwrap().unwrap().into(),
    |slice, _| slice.iter().copied().max().unwrap().into(),
    Max<i64>,
    |tree, asked| tree.prod(asked.range.clone())
);

// The rivals are spared `i128`, since these sums fit.
query!(
    sum,
    |heights, asked| Into::<i128>::into(heights.sum(asked.range.clone()).unwrap()) as i64,
    |slice, _| slice.iter().map(|&value| Into::<i64>::into(value)).sum(),
    Total,
    |tree, asked| tree.prod(asked.range.clone()).0
);

query!(
    first_at_least,
    |heights, asked| {
        let index = heights.first_at_least(asked.range.clone(), asked.threshold).unwrap();
        index.unwrap_or(asked.range.end) as i64
    },
    |slice, asked| {
        let offset = slice.iter().position(|&value| value >= asked.threshold);
        (asked.range.start + offset.unwrap_or(slice.len())) as i64
    },
    Max<i64>,
    |tree, asked| {
        let index = tree.max_right(asked.range.start, |most| most < asked.threshold);
        index.min(asked.range.end) as i64
    }
);

// A lazy tree cannot rank.
query!(
    nth_smallest,
    |heights, asked| heights.nth_smallest(asked.range.clone(), asked.rank).unwrap().unwrap().into(),
    |slice, asked| (*slice.to_vec().select_nth_unstable(asked.rank).1).into()
);

/// What a tree keeps for each node, and how adding to its elements changes that.
trait Summary: Monoid {
    fn leaf(value: i64) -> Self::S;
    fn raised(summary: &Self::S, amount: i64) -> Self::S;
}

trait Extreme: Monoid<S = i64> {}
impl Extreme for Min<i64> {}
impl Extreme for Max<i64> {}

/// Saturating keeps the identity, which is a limit of `i64`, from overflowing.
impl<M: Extreme> Summary for M {
    fn leaf(value: i64) -> i64 {
        value
    }

    fn raised(extreme: &i64, amount: i64) -> i64 {
        extreme.saturating_add(amount)
    }
}

/// A sum, and how many elements are in it.
struct Total;

impl Monoid for Total {
    type S = (i64, i64);

    fn identity() -> Self::S {
        (0, 0)
    }

    fn binary_operation(a: &Self::S, b: &Self::S) -> Self::S {
        (a.0 + b.0, a.1 + b.1)
    }
}

impl Summary for Total {
    fn leaf(value: i64) -> Self::S {
        (value, 1)
    }

    fn raised(&(sum, count): &Self::S, amount: i64) -> Self::S {
        (sum + amount * count, count)
    }
}

struct Adding<M>(PhantomData<M>);

impl<M: Summary> MapMonoid for Adding<M> {
    type M = M;
    type F = i64;

    fn identity_map() -> i64 {
        0
    }

    fn mapping(&amount: &i64, summary: &M::S) -> M::S {
        M::raised(summary, amount)
    }

    fn composition(a: &i64, b: &i64) -> i64 {
        a + b
    }
}
