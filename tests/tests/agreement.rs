//! The generator, the solvers and the contest-style solutions, held to one another.

use clap::ValueEnum;
use rangekit::{Input, Plan, Shape, Task};
use rangekit_tests::{Fenwicks, LazyTree, PrunedScan, Solution, SortedBlocks};

fn agrees_with<S: Solution>(task: Task) {
    for (seed, &shape) in (0..).zip(Shape::value_variants()) {
        // The last is long enough for the parser to look ahead.
        for len in [1, 70, 5000, 140_000] {
            let case = Plan::new(task, len, 1500, shape, seed).case().unwrap();
            let answers = S::answers(&case.elements, &case.operations);
            let mut output = Vec::new();
            rangekit::solve(task, Input::text(&case.text(seed % 2 == 0)), &mut output).unwrap();
            let expected: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
            assert!(output == expected.as_bytes(), "{shape:?}, {len} elements");
        }
    }
}

#[test]
fn progression() {
    agrees_with::<Fenwicks>(Task::Progression);
}

#[test]
fn polygons() {
    agrees_with::<LazyTree>(Task::Polygons);
}

#[test]
fn heights() {
    agrees_with::<SortedBlocks>(Task::Heights);
    agrees_with::<PrunedScan>(Task::Heights);
}
