//! `gen` and `check`.

mod common;

use common::{generate, rangekit, run};

const SHAPES: [&str; 8] =
    ["random", "points", "whole", "tail", "edges", "extreme", "ties", "mixed"];

fn breach(problem: &str, input: &str) -> String {
    let (status, output, message) = run(&mut rangekit(&format!("check {problem}")), input);
    assert_eq!((status, &*output), (i32::from(!message.is_empty()), ""));
    message.trim_start_matches("error: ").trim_end().into()
}

#[test]
fn generated_inputs_are_within_the_statement() {
    for problem in ["progression", "polygons", "heights"] {
        let sized = SHAPES.iter().flat_map(|shape| {
            [1, 2, 999].map(|len| format!("--shape {shape} --n {len} --q 500 --seed {len}"))
        });
        for options in sized.chain(["--letters".into()]) {
            assert_eq!(
                breach(problem, &generate(&format!("{problem} {options}"))),
                "",
                "{problem} {options}"
            );
        }
    }
}

#[test]
fn a_seed_fixes_the_bytes() {
    assert_eq!(
        generate("heights --n 4 --q 3 --seed 5 --letters --shape mixed"),
        "4 3\n174 226 549 264\nA 1 4 1000000000\nA 1 4 263\nA 1 4 263\n"
    );
    assert_eq!(
        generate("polygons --n 3 --q 3 --seed 2 --shape edges"),
        "3 3\n55 165580141 3524578\n3 3 192588\n2 1 2\n3 2 93446300\n"
    );
    assert_ne!(generate("progression --n 9 --q 9"), generate("progression --n 9 --q 9 --seed 1"));
}

#[test]
fn shapes_do_what_they_say() {
    let ranges = |shape| {
        let input = generate(&format!("heights --n 50 --q 99 --shape {shape}"));
        let fields =
            |line: &str| line.split(' ').map(|token| token.parse().unwrap()).collect::<Vec<u32>>();
        input.lines().skip(2).map(fields).map(|fields| (fields[1], fields[2])).collect::<Vec<_>>()
    };
    assert!(ranges("points").iter().all(|(left, right)| left == right));
    assert!(ranges("whole").iter().all(|&range| range == (1, 50)));
    assert!(ranges("tail").iter().all(|&(_, right)| right == 50));
    let answers =
        run(&mut rangekit("progression"), generate("progression --q 2000 --shape extreme")).1;
    assert!(answers.lines().any(|answer| answer.parse::<i32>().is_err()));
}

#[test]
fn check_names_the_first_breach() {
    for (problem, input, message) in [
        ("progression", "0 1\n", "line 1: N is 0, but must be from 1 to 100000"),
        (
            "progression",
            "2 1\n200 -201\n",
            "line 2: element 2 is -201, but must be from -200 to 200",
        ),
        ("progression", "1 1\n0\n1 1 1 0 201\n", "line 3: D is 201, but must be from -200 to 200"),
        ("progression", "1 1\n0\n2 2\n", "line 3: P is 2, but the array has 1 element"),
        ("polygons", "3 1\n5 6 0\n", "line 2: element 2 is 6, but must be a Fibonacci number"),
        ("polygons", "1 1\n5\n1 1 1 0\n", "line 3: P is 0, but must be from 1 to 1000000000"),
        ("polygons", "2 1\n8 5\n3 2 6\n", "line 3: Y is 6, but must be from 1 to 5"),
        ("heights", "1 3001\n", "line 1: Q is 3001, but must be from 1 to 3000"),
        ("heights", "2 1\n1 1\nM 2 1 1\n", "line 3: R is 1, but must be at least L, which is 2"),
        (
            "heights",
            "1 2\n1\nM 1 1 1000\nA 1 1 0\n",
            "line 4: C is 0, but must be from 1 to 1000000000",
        ),
    ] {
        assert_eq!(breach(problem, input), message);
    }
}
