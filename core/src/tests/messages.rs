//! What each kind of bad input is told.

use super::model::text::{check, problems};
use crate::text::Problem;
use crate::{Heights, Progression};

fn assert_messages(problem: &mut dyn Problem, cases: &[(&str, &str)]) {
    for (text, message) in cases {
        assert_eq!(
            check(problem, text.as_bytes()).1.unwrap_err().to_string(),
            *message,
            "{text:?}"
        );
    }
}

#[test]
fn bad_tokens() {
    let long = format!("1 0\n{:033}\n", 1);
    let cut = format!("line 2: element 1 is \"{:032}\"..., but a token has at most 32 bytes", 0);
    assert_messages(
        &mut *problems()[0],
        &[
            ("x 1\n", r#"line 1: N is "x", but must be an integer, in plain digits"#),
            ("1\nx", r#"line 2: Q is "x", but must be an integer, in plain digits"#),
            (
                "3 0\n7\n1.5 8\n",
                r#"line 3: element 2 is "1.5", but must be an integer, in plain digits"#,
            ),
            (
                "3 0\n7 e 8\n",
                r#"line 2: element 2 is "e", but must be an integer, in plain digits"#,
            ),
            ("1 1\n7\n1 1 1 - 0\n", r#"line 3: K is "-", but must be an integer, in plain digits"#),
            ("1 1\n7\n1 1 1 0 d\n", r#"line 3: D is "d", but must be an integer, in plain digits"#),
            (
                "1 0\n\x1b[2J\n",
                r#"line 2: element 1 is "\u{1b}[2J", but must be an integer, in plain digits"#,
            ),
            (
                "1 0\n9223372036854775808",
                r#"line 2: element 1 is "9223372036854775808", but must fit a signed 64-bit integer"#,
            ),
            (
                "1 0\n\u{ff11}\u{200b}\n",
                r#"line 2: element 1 is "１\u{200b}", but must be an integer, in plain digits"#,
            ),
            (&long, &cut),
            ("1 1\n7\nA 1\n", r#"line 3: the operation is "A", but must be 1 or 2"#),
            ("1 1\n7\nadd 1\n", r#"line 3: the operation is "add", but must be 1 or 2"#),
            ("1 1\n7\n3 1\n", "line 3: the operation is 3, but must be 1 or 2"),
            ("1 1\n7\n0 1\n", "line 3: the operation is 0, but must be 1 or 2"),
        ],
    );
}

#[test]
fn bad_layout() {
    assert_messages(
        &mut *problems()[0],
        &[
            ("", "line 1: the input ends where N should be"),
            (
                "3 1\n7 8",
                "line 2: the input ends where element 3 should be, with 1 operation to go",
            ),
            (
                "2 1\n7 8",
                "line 2: the input ends where a line end should be, with 1 operation to go",
            ),
            (
                "1 2\n7\n",
                "line 3: the input ends where the operation should be, with 2 operations to go",
            ),
            ("1 1\n7\n1 1\n1", "line 4: the input ends where K should be, with 1 operation to go"),
            (
                "2 1\n\n7\n8 9\n2 1\n",
                "line 3: N is 2, but the array does not end its line after that many numbers",
            ),
            (
                "1 2\n7\n1 1 1 0\n2 1\n",
                "line 3: a number is missing or surplus: this operation takes L R K D, then a line end",
            ),
            (
                "1 1\n7\n2 1\n\n2 1\n",
                "line 5: the input goes on after the Q operations that its header promised",
            ),
        ],
    );
}

#[test]
fn bad_values() {
    let [mut progression, mut polygons, mut heights] = problems();
    assert_messages(
        &mut *progression,
        &[
            ("-1 0\n", "line 1: N is -1, but must be at least 0"),
            ("1 -1\n", "line 1: Q is -1, but must be at least 0"),
            ("3001 0\n", "line 1: N is 3001, but must be from 0 to 3000"),
            ("1 1\n7\n2 0\n", "line 3: P is 0, but counting starts at 1"),
            ("0 1\n2 1\n", "line 2: P is 1, but the array has 0 elements"),
            ("2 1\r\n7 8\r\n1 1\r\n3 0 0\r\n", "line 4: R is 3, but the array has 2 elements"),
            ("2 1\n7 8\n1 2 1 0 0\n", "line 3: R is 1, but must be at least L, which is 2"),
        ],
    );
    assert_messages(
        &mut *polygons,
        &[
            ("2 0\n3 0\n", "line 2: element 2 is 0, but must be from 1 to 4294967295"),
            ("1 1\n5\n3 1 6\n", "line 3: Y is 6, but the polygon has 5 sides"),
            ("1 1\n5\n3 1 4294967297\n", "line 3: Y is 4294967297, but the polygon has 5 sides"),
            (
                "1 1\n5\n1 1 1 2147483648\n",
                "line 3: P is 2147483648, but must be from -2147483648 to 2147483647",
            ),
        ],
    );
    let overflow = "line 3: this update would overflow: every element must fit a signed";
    assert_messages(
        &mut *heights,
        &[("1 1\n1\nM 1 1\n9223372036854775807\n", &format!("{overflow} 64-bit integer"))],
    );
    assert_messages(
        &mut Progression::<i32, 1>::new(),
        &[("1 1\n1\n1 1 1 2147483647 0\n", &format!("{overflow} 32-bit integer"))],
    );
    assert_messages(
        &mut Heights::<i32, 1>::new(),
        &[(
            "1 0\n2147483648\n",
            "line 2: element 1 is 2147483648, but must be from -2147483648 to 2147483647",
        )],
    );
}

#[test]
fn the_cause_is_found_in_an_unfinished_record() {
    let (word, number) = ("x".repeat(32), "9".repeat(20));
    assert_messages(
        &mut *problems()[2],
        &[
            ("1 1\n7\nM 1 1.5\n", r#"line 3: R is "1.5", but must be an integer, in plain digits"#),
            (
                &format!("1 1\n7\n{}", "A 1 1 0\n".repeat(3)),
                "line 4: the input goes on after the Q operations that its header promised",
            ),
            (
                "1 2\n7\nM 1 1\nA 1 1 1\n",
                "line 3: a number is missing or surplus: this operation takes L R W, then a line end",
            ),
            (
                "2 1\n7\nA 1 1 1\n",
                "line 2: N is 2, but the array does not end its line after that many numbers",
            ),
            ("1 1\n7\nM 1", "line 3: the input ends where R should be, with 1 operation to go"),
            ("1 1\n1", "line 2: the input ends where a line end should be, with 1 operation to go"),
            (
                "1 0 \n7 8\n",
                "line 2: N is 1, but the array does not end its line after that many numbers",
            ),
            (&word, &format!("line 1: N is \"{word}\", but must be an integer, in plain digits")),
            (
                &format!("0 1\n{number}"),
                &format!("line 2: the operation is \"{number}\", but must be 1, 2, M or A"),
            ),
        ],
    );
}
