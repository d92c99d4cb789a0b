//! `gen` and `check`.

mod common;

use common::{PROBLEMS, generate, rangekit, run};

const SHAPES: &str =
    "random points whole tail edges extreme ties mixed spread updates queries pile";

fn breach(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let (status, output, message) = run(&mut rangekit(&format!("check {arguments}")), input);
    assert_eq!((status, &*output), (i32::from(!message.is_empty()), ""));
    message.trim_start_matches("error: ").trim_end().into()
}

#[test]
fn generated_inputs_are_within_the_statement() {
    for problem in PROBLEMS {
        let sized = SHAPES.split(' ').flat_map(|shape| {
            [1, 2, 999].map(|len| format!("--shape {shape} --n {len} --q 500 --seed {len}"))
        });
        for options in sized.chain(["--letters".into()]) {
            assert_eq!(
                breach(&format!("{problem} --strict"), generate(&format!("{problem} {options}"))),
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
    let updates = |shape| {
        let input = generate(&format!("heights --n 50 --q 640 --letters --shape {shape}"));
        input.lines().filter(|line| line.starts_with('M')).count()
    };
    assert!(updates("queries") < 64 && updates("updates") > 576 && updates("pile") > 620);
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
        (
            "polygons",
            "1 1\n5\n1 1 1 3000000000\n",
            "line 3: P is 3000000000, but must be from 1 to 1000000000",
        ),
        ("polygons", "1 1\n5\n1 1 2 0\n", "line 3: R is 2, but the array has 1 element"),
        ("polygons", "2 1\n8 5\n3 2 6\n", "line 3: Y is 6, but the polygon has 5 sides"),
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

#[test]
fn check_refuses_what_scanf_would_misread() {
    let utf16: Vec<_> = "\u{feff}1 1\n5\n2 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [&utf16[..], &utf16[2..]] {
        assert!(breach("progression", input).starts_with("line 1: this is UTF-16"));
    }
    for (problem, input, start) in [
        ("progression", "1 1\n−5\n2 1\n", "line 2: there is a typeset minus (U+2212), which"),
        ("progression", "\u{feff}1 1\n5\n2 1\n", "line 1: there is a byte-order mark"),
        ("progression", "1 1\r\n5\r\n2\u{a0}1", "line 3: there is a no-break space"),
        ("progression", "1 1\r5\r2 1\r\u{3000}", "line 4: there is an ideographic space"),
        ("progression", "1 1\n５\n2 1\n", "line 2: there is U+FF15"),
        ("progression", "1 1\n5\x1a\n2 1\n", "line 2: scanf would stop at this Ctrl-Z"),
        ("progression", "1 1\n201\n2 −1\n", "line 2: element 1 is 201"),
        ("progression", "1 1\n5\na 1\n", "line 3: the operation is \"a\", but must be 1 or 2"),
        ("heights", "1 1\n5\nm 1 1 1\n", "line 3: \"m\" is in lower case"),
        ("heights", "1 1\n5\na 1 1 1\n", "line 3: \"a\" is in lower case"),
    ] {
        let message = breach(problem, input);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn only_strict_demands_the_exact_layout() {
    for (input, message) in [
        ("1 1\r\n5\r\nA 1 1 1\r\n", "line 1: a line must end with LF alone, not CR"),
        ("1 1\n5\nA 1 1 1", "line 3: the last line must end with LF"),
        ("1 1\n5\nA 1 1 1\n\x1a", "line 4: there must be no Ctrl-Z"),
        ("1 1\n5\nA 1 1 1\n\n", "line 4: there must be no blank line"),
        ("1 1\n5 \nA 1 1 1\n", "line 2: a line must not end with a space"),
        ("1 1\n 5\nA 1 1 1\n", "line 2: a space must stand alone, between two numbers"),
        ("1  1\n5\nA 1 1 1\n", "line 1: a space must stand alone, between two numbers"),
        ("1\t1\n5\nA 1 1 1\n", "line 1: there must be no tab"),
        ("1 1 5\nA 1 1 1\n", "line 1: the line goes on after its last number"),
        ("2 1\n5\n6\nA 1 1 1\n", "line 2: the line ends before its last number"),
        ("1 1\n5\nA 1\n1 1\n", "line 3: the line ends before its last number"),
        ("1 1\n+5\nA 1 1 1\n", "line 2: \"+5\" has a sign or a zero that is not needed"),
        ("1 1\n5\nA 01 1 1\n", "line 3: \"01\" has a sign or a zero that is not needed"),
        ("1 2\n5\nM 1 1 1\n2 1 1 1\n", "line 4: the operations must be all letters or all digits"),
    ] {
        assert_eq!(breach("heights", input), "", "{input:?}");
        assert_eq!(breach("heights --strict", input), message);
    }
    assert!(breach("progression --strict", "1 1\n-0\n2 1\n").starts_with("line 2: \"-0\" has"));
    assert!(breach("progression --strict", "1 1\n0\n7 1\n").starts_with("line 3: the operation"));
}

#[test]
fn check_names_each_file_that_fails() {
    let files = "samples/polygons.in samples/heights.in missing samples/progression.in";
    let message = breach(&format!("heights {files}"), "");
    let named: Vec<_> = message.lines().map(|line| line.split('"').nth(1).unwrap()).collect();
    assert_eq!(named, ["samples/polygons.in", "missing", "samples/progression.in"]);
}
