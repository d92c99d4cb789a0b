//! Small solutions with one classic bug each, for `rangekit stress` to find.
//!
//! Usage: `faulty BUG`, where the bug's name starts with that of its problem.

use std::io::{BufWriter, Write, read_to_string, stdin, stdout};
use std::ops::Range;

fn main() {
    let bug = std::env::args().nth(1).expect("the name of a bug");
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (len, operations) = (next(), next());
    let mut array: Vec<i64> = (0..len).map(|_| next()).collect();
    let mut output = BufWriter::new(stdout().lock());

    // For progression, Fenwick trees of intercepts and slopes; for polygons, a tree of lazy tags.
    let mut sums = vec![[0; 2]; array.len()];
    let mut tags = vec![[0; 2]; 2 * array.len().next_power_of_two()];
    for _ in 0..operations {
        let (code, left) = (next(), next());
        let answer = match bug.split_once('-').expect("the name of a bug") {
            ("progression", bug) => progression(bug, &mut array, &mut sums, code, left, &mut next),
            ("polygons", bug) => polygons(
                bug,
                &array,
                &mut tags,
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
    tags: &mut [Tag],
    [code, left, right, turn]: [i64; 4],
) -> Option<i64> {
    let (leaves, index) = (tags.len() / 2, left as usize - 1);
    if code < 3 {
        update(bug, tags, 1, 0..leaves, &(index..right as usize), [code - 1, turn]);
        return None;
    }
    let path = (0..=leaves.ilog2()).map(|height| tags[(leaves + index) >> height]);
    let ([mirrored, shift], sides, vertex) = (path.fold([0, 0], then), array[index], right - 1);
    let axis = i64::from(sides % 2 == 0 && bug != "parity");
    let place = shift + if mirrored == 1 { axis - vertex } else { vertex };
    Some(if bug == "overflow" { (place as i32).into() } else { place }.rem_euclid(sides) + 1)
}

/// 1 for a mirror or else 0, and the turn that follows it.
type Tag = [i64; 2];

fn then([mirrored, shift]: Tag, [mirror, turn]: Tag) -> Tag {
    [mirrored ^ mirror, (1 - 2 * mirror) * shift + turn]
}

fn update(
    bug: &str,
    tags: &mut [Tag],
    node: usize,
    span: Range<usize>,
    range: &Range<usize>,
    tag: Tag,
) {
    if range.start <= span.start && span.end <= range.end {
        tags[node] = then(tags[node], tag);
    } else if range.start < span.end && span.start < range.end {
        let older = if bug == "order" { [0, 0] } else { std::mem::take(&mut tags[node]) };
        let middle = span.start.midpoint(span.end);
        for (child, half) in [(2 * node, span.start..middle), (2 * node + 1, middle..span.end)] {
            tags[child] = then(tags[child], older);
            update(bug, tags, child, half, range, tag);
        }
    }
}

fn heights(
    bug: &str,
    array: &mut [i64],
    code: i64,
    mut range: Range<usize>,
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
