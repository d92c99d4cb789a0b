//! The solvers and the contest-style solutions, held to one another on the benchmarks' inputs.

use rangekit_core::text::{Parser, Solvable};
use rangekit_core::{Array, Buffer, HeightsKind, PolygonsKind, ProgressionKind};
use rangekit_tests::{
    Fenwicks, LazyTree, Problem, PrunedScan, Ranges, Solution, SortedBlocks, Values, Workload,
};

fn agree<K: Solvable, S: Solution>(problem: Problem, values: Values) {
    for ranges in [Ranges::Random, Ranges::Points, Ranges::Short] {
        // The last is long enough for the parser to look ahead.
        for len in [1, 70, 5000, 140_000] {
            let workload = Workload { ranges, values, ..Workload::new(problem, len, 1500) };
            let case = workload.case();
            let words = vec![0; Array::<K, Buffer<K, Vec<u64>>>::buffer_len(len)];
            let mut array = Array::<K, Buffer<K, _>>::with_buffer(words, len).unwrap();
            let mut answers = Vec::new();
            Parser::new()
                .feed(&mut array, case.text().as_bytes(), |answer| answers.push(answer))
                .unwrap();
            assert!(answers == S::answers(&case.elements, &case.operations), "{workload}");
        }
    }
}

#[test]
fn progression() {
    agree::<ProgressionKind<i64>, Fenwicks>(Problem::Progression, Values::Stated);
}

#[test]
fn polygons() {
    agree::<PolygonsKind, LazyTree>(Problem::Polygons, Values::Stated);
}

#[test]
fn heights() {
    for values in Values::ALL {
        agree::<HeightsKind<i64>, SortedBlocks>(Problem::Heights, values);
        agree::<HeightsKind<i64>, PrunedScan>(Problem::Heights, values);
    }
}
