//! Single lines on a live structure, and typed operations.

use crate::text::{
    HeightsOperation, Operation, PolygonsOperation, Printer, Problem, ProgressionOperation,
    run_line,
};
use crate::{Array, Heights, Inline, Polygons, Progression};

#[test]
fn a_line_runs_with_any_line_end_and_a_blank_one_does_nothing() {
    let mut heights = Heights::<i32, 3>::try_from(&[10, 20, 30][..]).unwrap();
    for end in ["", " ", "\n", "\r", "\r\n", "\t\u{a0}\r\n\r\n"] {
        let mut run = |line| run_line(&mut heights, format!("{line}{end}").as_bytes());
        assert_eq!(
            [run(""), run("m 1 1 5"), run("\n 2 1 3 15")],
            [Ok(None), Ok(None), Ok(Some(3))]
        );
        assert_eq!([run("1 1 1 \u{2212}5"), run("A 1 3 15")], [Ok(None), Ok(Some(2))]);
    }
}

#[test]
fn a_bad_line_changes_nothing_and_the_next_is_answered() {
    let length =
        "line 1: a number is missing or surplus: this operation takes L R W, then a line end";
    let mut heights = Heights::<i32, 3>::try_from(&[10, 20, 30][..]).unwrap();
    for (line, message) in [
        ("2 1 9 15\n", "line 1: R is 9, but the array has 3 elements"),
        ("\0M 1 3 5", r#"line 1: the operation is "\u{0}M", but must be 1, 2, M or A"#),
        ("3 3", "line 1: the operation is 3, but must be 1, 2, M or A"),
        ("M 1 3 5x", r#"line 1: W is "5x", but must be an integer, in plain digits"#),
        ("M 1 3\r\n", "line 1: the input ends where W should be"),
        ("M 1 3\n5", "line 1: the input ends where W should be"),
        ("M 1 3 5 5", length),
        ("M 1 3 5 A 1 3 5", length),
        (
            "M 1 3 5\r\nA 1 3 5",
            "line 2: the input goes on after the Q operations that its header promised",
        ),
        (
            "M 1 3 2147483618",
            "line 1: this update would overflow: every element must fit a signed 32-bit integer",
        ),
    ] {
        let problem: &mut dyn Problem = &mut heights;
        assert_eq!(run_line(problem, line.as_bytes()).unwrap_err().to_string(), message);
        assert_eq!(run_line(problem, b"2 1 3 15"), Ok(Some(2)));
        assert!(heights.iter().eq([10, 20, 30]));
    }
}

/// Prints each operation, and checks that its text does what it does itself.
fn printed<O: Operation + Clone>(
    mut array: Array<O::Kind, Inline<O::Kind, 4>>,
    operations: &[O],
) -> String
where
    Array<O::Kind, Inline<O::Kind, 4>>: Problem,
{
    let mut twin = array.clone();
    let print = |operation: &O| {
        let mut line = [0; 40];
        let mut printer = Printer::new(&mut line[..]);
        printer.operation(operation, true);
        printer.flush().unwrap();
        let line = str::from_utf8(&line).unwrap().trim_end_matches('\0').to_owned();
        assert_eq!(
            run_line(&mut twin, line.as_bytes()).unwrap(),
            operation.clone().apply(&mut array).unwrap()
        );
        assert_eq!(twin, array);
        line
    };
    operations.iter().map(print).collect()
}

#[test]
fn operations_are_printed_as_they_are_read() {
    let add = ProgressionOperation::Add { range: 1..3, first: -4, step: 5 };
    let array = Progression::<i64, 4>::try_from(&[1, 2, 3][..]).unwrap();
    assert_eq!(printed(array, &[add, ProgressionOperation::Get { index: 2 }]), "1 2 3 -4 5\n2 3\n");

    let operations = [
        PolygonsOperation::Turn { range: 0..2, places: -1 },
        PolygonsOperation::Mirror { range: 1..2 },
        PolygonsOperation::PlaceOf { index: 1, vertex: 4 },
    ];
    let polygons = Polygons::try_from(&[3, 8][..]).unwrap();
    assert_eq!(printed(polygons, &operations), "1 1 2 -1\n2 2 2\n3 2 5\n");

    let add = HeightsOperation::Add { range: 0..1, amount: 9 };
    let count = HeightsOperation::CountAtLeast { range: 0..2, threshold: 2 };
    let heights = Heights::<i32, 4>::try_from(&[1, 2][..]).unwrap();
    assert_eq!(printed(heights, &[add, count]), "M 1 1 9\nA 1 2 2\n");
}
