//! A hunt comes within a tenth of both ends of every field and every answer.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::RANGEKIT;
use crate::{Hunt, numbers};

const BILLION: i64 = 1_000_000_000;

/// The numbers that a hunt gave, by the code of their operation and their name.
type Seen = BTreeMap<String, Vec<i64>>;

/// Holds a hunt to `limits`. `forms` has the names of the fields after each code. Returns what
/// was seen, and all the inputs as text.
fn reaches(problem: &str, forms: &[&str], limits: &[(&str, i64, i64)]) -> (Seen, String) {
    let spy = format!("tee -a inputs | \"$0\" {problem} | tee -a answers");
    let hunt = Hunt::new(problem, &["sh", "-c", &spy, RANGEKIT]).expect(0, &["Passed"]);
    let mut seen = Seen::new();
    let mut note =
        |name: &str, numbers: &[i64]| seen.entry(name.into()).or_default().extend(numbers);
    let inputs = hunt.read("inputs");
    let mut lines = inputs.lines().map(numbers);
    while let Some(header) = lines.next() {
        note("N", &header[..1]);
        note("Q", &header[1..]);
        let elements = lines.next().unwrap();
        note("element", &[*elements.iter().min().unwrap(), *elements.iter().max().unwrap()]);
        for operation in lines.by_ref().take(header[1] as usize) {
            for (name, &number) in forms[operation[0] as usize - 1].split(' ').zip(&operation[1..])
            {
                note(name, &[number]);
            }
        }
    }
    note("answer", &numbers(&hunt.read("answers").trim_end().replace('\n', " ")));

    let mut unchecked: BTreeSet<_> = seen.keys().map(String::as_str).collect();
    for &(names, low, high) in limits {
        for name in names.split(' ') {
            let least = *seen[name].iter().min().unwrap();
            let most = *seen[name].iter().max().unwrap();
            let is_near = |gap: i64, end: i64| (0..=end.abs() / 10).contains(&gap);
            assert!(
                is_near(least - low, low) && is_near(high - most, high),
                "{name}: {least} to {most}"
            );
            unchecked.remove(name);
        }
    }
    assert!(unchecked.is_empty(), "{unchecked:?}");
    (seen, inputs)
}

#[test]
fn in_progression() {
    let most = 200 + 99_999 * 200 * 100_000;
    let limits = [("N Q L R P", 1, 100_000), ("element K D", -200, 200), ("answer", -most, most)];
    reaches("progression", &["L R K D", "P"], &limits);
}

#[test]
fn in_polygons() {
    let limits = [
        ("N Q turn-L turn-R mirror-L mirror-R X", 1, 100_000),
        ("element Y answer", 1, 701_408_733),
        ("P", 1, BILLION),
    ];
    reaches("polygons", &["turn-L turn-R P", "mirror-L mirror-R", "X Y"], &limits);
}

#[test]
fn in_heights() {
    let limits = [
        ("N add-L add-R count-L count-R", 1, 1_000_000),
        ("Q", 1, 3000),
        ("element W", 1, 1000),
        ("C", 1, BILLION),
        ("answer", 0, 1_000_000),
    ];
    let (seen, inputs) = reaches("heights", &["add-L add-R W", "count-L count-R C"], &limits);
    let magnitudes: BTreeSet<_> = seen["C"].iter().map(|threshold| threshold.ilog2()).collect();
    assert_eq!(magnitudes, (0..=BILLION.ilog2()).collect());
    for len in [524_287, 524_288, 524_289, 998_000, 998_001, 998_002, 999_999] {
        assert!(seen["N"].contains(&len), "{len}");
    }

    let mut added = 0;
    let middle_heights = inputs.lines().filter(|line| line.len() < 40).map(|line| {
        match numbers(line)[..] {
            [1, ..=500_000, (500_000..), amount] => added += amount,
            [_, _] => added = 0,
            _ => {}
        }
        added
    });
    assert!(middle_heights.max() > Some(2_700_000));
}
