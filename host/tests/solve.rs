//! Solving, through the real binary.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::{Outcome, rangekit, run};

const SAMPLE: &str = include_str!("../samples/progression.in");

fn prints(answers: &str) -> Outcome {
    (0, answers.into(), String::new())
}

#[test]
fn the_samples_give_their_answers() {
    for (problem, answers) in [("progression", "6\n"), ("polygons", "2\n"), ("heights", "2\n1\n")] {
        assert_eq!(
            run(&mut rangekit(&format!("{problem} samples/{problem}.in")), ""),
            prints(answers)
        );
    }
    assert_eq!(run(&mut rangekit("progression -"), SAMPLE), prints("6\n"));
    assert_eq!(run(&mut rangekit("heights"), "0 0"), prints(""));
}

#[test]
fn a_byte_order_mark_chooses_the_encoding() {
    let marked = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    for input in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(run(&mut rangekit("progression"), input), prints("6\n"));
    }
}

#[test]
fn bad_input_comes_after_the_answers_before_it() {
    let outcome = run(&mut rangekit("progression"), "5 2\n1 2 3 4 5\n2 4\n1 2 9 1 1\n");
    assert_eq!(
        outcome,
        (1, "4\n".into(), "error: line 4: R is 9, but the array has 5 elements\n".into())
    );
    let (status, _, message) = run(&mut rangekit("heights"), "20000001 0\n");
    assert_eq!(
        (status, &*message),
        (1, "error: line 1: N is 20000001, but must be from 0 to 20000000\n")
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for path in ["no-such-file", "samples"] {
        let (status, _, message) = run(rangekit("polygons").arg(path), "");
        assert!(
            status == 1 && message.starts_with(&format!("error: cannot read \"{path}\": ")),
            "{message}"
        );
    }
}

#[test]
fn the_command_line_explains_itself() {
    let (status, _, message) = run(&mut rangekit(""), "");
    assert!(status == 2 && message.contains("polygons"));
    assert_eq!(run(&mut rangekit("nope"), "").0, 2);
    assert_eq!(
        run(&mut rangekit("--version"), ""),
        prints(concat!("rangekit ", env!("CARGO_PKG_VERSION"), "\n"))
    );
    let help = run(&mut rangekit("--help"), "").1;
    assert!(["1 L R K D", "3 X Y", "A L R C", "10 20 30"].iter().all(|part| help.contains(part)));
    assert!(run(&mut rangekit("completions bash"), "").1.contains("--letters"));
}

#[test]
fn answers_come_while_the_input_is_still_open() {
    let mut child =
        rangekit("progression").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (typed, answer) in [("2 2\n7 8\n2 2\n", "8"), ("2 1\r", "7")] {
        input.write_all(typed.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_that_goes_away_is_no_failure() {
    for arguments in ["progression samples/progression.in", "gen heights", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = rangekit(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}");
    }
}
