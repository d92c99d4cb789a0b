//! Small solutions with one classic bug each, for `rangekit stress` to find.
//!
//! Usage: `faulty BUG`, where the bug's name starts with that of its problem.

use std::io::{BufWriter, Write, read_to_string, stdin, stdout};

fn main() {
    let bug = std::env::args().nth(1).expect("the name of a bug");
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (len, operations) = (next(), next());
    let mut array: Vec<i64> = (0..len).map(|_| next()).collect();
    let mut output = BufWriter::new(stdout().lock());

    // For progression, Fenwick trees of intercepts and slopes; for polygons, their whole history.
    let (mut sums, mut history) = (vec![[0; 2]; array.len()], Vec::new());
    for _ in 0..operations {
        let (code, left) = (next(), next());
        let answer = match bug.split_once('-').expect("the name of a bug") {
            ("progression", bug) => progression(bug, &mut array, &mut sums, code, left, &mut next),
            ("polygons", bug) => polygons(
                bug,
                &array,
                &mut history,
                [code, left, next(), if code == 1 { next() } else { 0 }],
            ),
            (_, bug) => heights(bug, &mut array, code, left as usize - 1..next() as usize, next()),
        };
        answer.inspect(|answer| writeln!(output, "{answer}").unwrap());
    }
}

fn progression(
    bug: &str,
    array: &mut [i64],
    sums: &mut [[i64; 2]],
    code: i64,
    left: i64,
    next: &mut impl FnMut() -> i64,
) -> Option<i64> {
    if code == 2 {
        let ends = std::iter::successors(Some(left as usize), |end| {
            Some(end & (end - 1)).filter(|&end| end > 0)
        });
        let value = ends.fold(array[left as usize - 1], |value, end| {
            value + sums[end - 1][0] + sums[end - 1][1] * left
        });
        return Some(if bug == "overflow" { (value as i32).into() } else { value });
    }
    let (right, first, step) = (next(), next(), next());
    if bug == "slow" {
        for position in left..=right {
            array[std::hint::black_box(position) as usize - 1] += first + (position - left) * step;
        }
        return None;
    }
    for (mut index, sign) in [(left as usize - 1, 1), (right as usize, -1)] {
        let mut must_write = bug == "past-end";
        while std::mem::take(&mut must_write) || index < sums.len() {
            sums[index] =
                [sums[index][0] + sign * (first - step * left), sums[index][1] + sign * step];
            index |= index + 1;
        }
    }
    None
}

fn polygons(
    bug: &str,
    array: &[i64],
    history: &mut Vec<[i64; 4]>,
    operation: [i64; 4],
) -> Option<i64> {
    let [3, polygon, vertex, _] = operation else {
        history.push(operation);
        return None;
    };
    let sides = array[polygon as usize - 1];
    let mut moves: Vec<_> =
        history.iter().filter(|[_, left, right, _]| (*left..=*right).contains(&polygon)).collect();
    if bug == "order" {
        moves.sort_by_key(|[code, ..]| *code);
    }
    let axis = i64::from(sides % 2 == 0 && bug != "parity");
    let place = moves.iter().fold(
        vertex - 1,
        |place, [code, .., turn]| if *code == 1 { place + turn } else { axis - place },
    );
    Some(if bug == "overflow" { (place as i32).into() } else { place }.rem_euclid(sides) + 1)
}

fn heights(
    bug: &str,
    array: &mut [i64],
    code: i64,
    mut range: std::ops::Range<usize>,
    number: i64,
) -> Option<i64> {
    if code == 1 {
        array[range].iter_mut().for_each(|height| *height += number);
        return None;
    }
    if bug == "last-block" {
        let width = array.len().isqrt();
        range.end = range.end.min(array.len() / width * width).max(range.start);
    }
    Some(
        array[range]
            .iter()
            .filter(|&&height| height > number || height == number && bug != "strict")
            .count() as i64,
    )
}
