//! A tree of lazy tags.

use std::ops::Range;

use crate::Input;

pub fn solve(bug: &str, input: &mut Input, sides: Vec<i64>, count: i64) -> Vec<i64> {
    if bug == "single" && sides.len() == 1 {
        panic!("a tree needs two leaves");
    }
    let leaves = sides.len().next_power_of_two();
    let mut tags = vec![[0; 2]; 2 * leaves];
    let mut answers = Vec::new();
    for _ in 0..count {
        let code = input.number();
        if code < 3 {
            let range = input.range();
            let tag = if code == 1 { [0, input.number()] } else { [1, 0] };
            update(bug, &mut tags, 1, 0..leaves, &range, tag);
            continue;
        }
        let index = input.number() as usize - 1;
        let vertex = input.number() - 1;
        let path = (0..=leaves.ilog2()).map(|height| tags[(leaves + index) >> height]);
        let [mirrored, shift] = path.fold([0, 0], then);
        let axis = i64::from(sides[index] % 2 == 0 && bug != "parity");
        let place = shift + if mirrored == 1 { axis - vertex } else { vertex };
        let place = if bug == "overflow" { (place as i32).into() } else { place };
        answers.push(place.rem_euclid(sides[index]) + 1);
    }
    answers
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
