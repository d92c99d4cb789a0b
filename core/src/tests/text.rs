//! Generated inputs, clean and damaged, in every layout and cut into every size of chunk.

use fastrand::Rng;

use super::levels::on_every_level;
use super::model::text::{check, problems, solve};
use crate::Progression;
use crate::text::{Fault, Parser, Rule};

/// A valid input for problem `which`, as records of tokens.
fn records(which: usize, len: usize, rng: &mut Rng) -> Vec<Vec<String>> {
    let bits = rng.u32(1..50);
    let number = |rng: &mut Rng| rng.i64(..) >> (63 - rng.u32(..bits));
    let elements =
        (0..len).map(|_| if which == 1 { rng.i64(9..1 << 32) } else { number(rng) }).collect();
    let mut records = vec![vec![len as i64, 30], elements];
    for _ in 0..30 {
        let left = rng.i64(1..=len as i64);
        let right = rng.i64(left..=len as i64);
        records.push(match (which, rng.i64(1..=3)) {
            (0, 1) => vec![1, left, right, number(rng), number(rng) >> 12],
            (0, _) => vec![2, left],
            (1, 1) => vec![1, left, right, rng.i32(..).into()],
            (1, 2) => vec![2, left, right],
            (1, _) => vec![3, left, rng.i64(1..=9)],
            (_, code) => vec![code.min(2), left, right, number(rng)],
        });
    }
    records.iter().map(|record| record.iter().map(i64::to_string).collect()).collect()
}

fn write(records: &[Vec<String>], space: &str, line_end: &str) -> String {
    records.iter().map(|record| record.join(space) + line_end).collect()
}

fn for_inputs(test: impl Fn(&mut dyn crate::text::Problem, Vec<Vec<String>>, &mut Rng)) {
    on_every_level(|| {
        let rng = &mut Rng::with_seed(7);
        for (which, mut problem) in problems().into_iter().enumerate() {
            for len in [1, 2, 9, 40, 2500] {
                test(&mut *problem, records(which, len, rng), rng);
            }
        }
    });
}

#[test]
fn each_operation_means_what_the_statement_says() {
    let cases: [(_, &[_]); 3] = [
        ("5 3\n1 2 3 4 5\n1 2 4 1 2\n2 3\n2 5\n", &[6, 5]),
        ("3 4\n2 5 8\n1 1 3 2\n2 1 3\n3 2 3\n3 3 1\n", &[2, 8]),
        ("3 3\n10 20 30\n2 1 3 15\n1 2 3 5\n2 1 3 25\n", &[2, 2]),
    ];
    for (mut problem, (text, answers)) in problems().into_iter().zip(cases) {
        assert_eq!(check(&mut *problem, text.as_bytes()), (answers.to_vec(), Ok(())));
        assert_eq!(check(&mut *problem, b"0 0"), (vec![], Ok(())));
    }
}

#[test]
fn layout_and_spelling_do_not_matter() {
    for_inputs(|problem, mut records, rng| {
        let expected = check(problem, write(&records, " ", "\n").as_bytes());
        assert!(expected.1.is_ok() && !expected.0.is_empty());
        for (space, line_end) in [
            (" ", "\r\n"),
            ("\t ", " \r\r"),
            ("\n", "\n"),
            (" ", " "),
            ("\u{a0}", "\u{3000}\n\x1a"),
        ] {
            assert_eq!(check(problem, write(&records, space, line_end).as_bytes()), expected);
        }
        assert_eq!(check(problem, write(&records, " ", "\n").trim().as_bytes()), expected);

        for record in
            records.iter_mut().skip(2).filter(|_| problem.syntax().forms[0].letter.is_some())
        {
            record[0] =
                [["M", "m"], ["A", "a"]][usize::from(record[0] == "2")][rng.usize(..2)].into();
        }
        assert_eq!(check(problem, write(&records, " ", "\n").as_bytes()), expected);
        for token in records.iter_mut().flatten() {
            if let Ok(number) = token.parse::<i64>() {
                *token = format!("{number:+0width$}", width = rng.usize(..=30))
                    .replace('-', ["-", "\u{2212}"][rng.usize(..2)]);
                token.retain(|c| c != '+' || rng.bool());
            }
        }
        assert_eq!(check(problem, write(&records, "\u{3000}", "\n").as_bytes()), expected);
    });
}

#[test]
fn damage_gives_the_same_error_however_the_input_is_cut() {
    for_inputs(|problem, records, rng| {
        for _ in 0..if records[1].len() < 99 { 150 } else { 8 } {
            let mut text =
                write(&records, " ", ["\n", "\r\n", "\r", " "][rng.usize(..4)]).into_bytes();
            let at = rng.usize(..text.len() - 1);
            let damage = rng.choice(b"-+ \n\r09AMz@[`{/:.\0\xc2\xe3").unwrap();
            text.splice(
                at..at + rng.usize(..2),
                vec![*damage; [0, 1, 1, 1, 2, 20, 40][rng.usize(..7)]],
            );
            check(problem, &text).1.ok();
        }
    });
}

#[test]
fn vectors_read_every_byte_as_the_lexer_does() {
    on_every_level(|| {
        let [.., mut heights] = problems();
        for (before, after) in [("", " 1 1 5"), ("2 1 1 ", "5"), ("2 1 1 5", "5"), ("2 1 1 -", "")]
        {
            for byte in 0..=u8::MAX {
                let (before, after) = (format!("1 1\n5\n{before}"), format!("{after}\n{:70}", ""));
                check(&mut *heights, &[before.as_bytes(), &[byte], after.as_bytes()].concat())
                    .1
                    .ok();
            }
        }
    });
}

#[test]
fn a_prefix_gives_a_prefix_of_the_answers_and_then_an_error() {
    let rng = &mut Rng::with_seed(8);
    for (which, mut problem) in problems().into_iter().enumerate() {
        for line_end in ["\n", "\r\n", " "] {
            let text = write(&records(which, 12, rng), " ", line_end);
            let (answers, _) = solve(&mut *problem, [text.as_bytes()]);
            // A cut within the last number leaves another valid input, or none.
            let last_number = text.trim_end().rfind(' ').unwrap();
            for end in 0..=last_number + 1 {
                let (given, outcome) = solve(&mut *problem, [&text.as_bytes()[..end]]);
                assert!(answers.starts_with(&given) && outcome.is_err(), "{:?}", &text[..end]);
            }
        }
    }
}

#[test]
fn numbers_of_every_length_are_read_and_written_exactly() {
    let powers = (0..19).map(|power| 10i64.pow(power));
    let mut numbers = vec![i64::MIN, i64::MAX, 8_999_999_999_999_999_999];
    numbers.extend(powers.flat_map(|power| [power, power - 1, -power, 1 - power]));
    let rng = &mut Rng::with_seed(9);
    numbers.extend((0..2800).map(|_| rng.i64(..) >> rng.u32(..64)));
    let lines: String = numbers.iter().map(|number| format!("{number}\n")).collect();
    let queries: String = (1..=numbers.len()).map(|position| format!("2 {position}\n")).collect();
    let text = format!("{0} {0}\n{lines}{queries}", numbers.len());
    on_every_level(|| assert_eq!(super::io::output_of(text.as_bytes()), lines));
}

#[test]
fn numbers_that_do_not_fit_are_refused_at_every_offset() {
    on_every_level(|| {
        for number in [
            "9223372036854775808",
            "-9223372036854775809",
            "9999999999999999999",
            "18446744073709551617",
            "100000000000000000000000001",
        ] {
            for offset in 0..70 {
                let text = format!("1 0\n{:offset$}{number}\n{:70}", "", "");
                let error = check(&mut *problems()[0], text.as_bytes()).1.unwrap_err();
                assert!(matches!(error.fault, Fault::BadWord { rule: Rule::Fits, .. }), "{error}");
            }
        }
    });
}

#[test]
fn a_stopped_parser_works_again_after_a_reset() {
    let (mut array, mut parser, mut answers) =
        (Progression::<i32, 4>::new(), Parser::default(), Vec::new());
    for bad in ["1 1\n7\n2 2\n", "1 1\r7\rwhat "] {
        assert_eq!(parser.feed(&mut array, bad.as_bytes(), |_| {}).unwrap_err().line, 3);
        assert_eq!(parser.feed(&mut array, b"2 1\n", |_| {}).unwrap_err().fault, Fault::Stopped);
        assert!(!parser.is_done());
        parser.reset();
    }
    parser.feed(&mut array, b"1 1\n8\n2 1", |answer| answers.push(answer)).unwrap();
    assert!(!parser.is_done() && answers.is_empty());
    parser.feed(&mut array, b"\r", |answer| answers.push(answer)).unwrap();
    assert!(parser.is_done() && answers == [8]);
    parser.finish(&mut array, |_| {}).unwrap();
    assert_eq!(parser.feed(&mut array, b" ", |_| {}).unwrap_err().fault, Fault::Stopped);
}
