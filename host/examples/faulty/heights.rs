//! Blocks, each with an offset and a sorted copy.

use crate::Input;

pub fn solve(bug: &str, input: &mut Input, elements: Vec<i64>, count: i64) -> Vec<i64> {
    let mut heights: Vec<_> = elements.into_iter().map(|element| element as i32).collect();
    let len = heights.len();
    let width = if bug == "offset" { 1000 } else { len.isqrt().max(1) };
    let mut offsets = vec![0; if bug == "room" { 1000 } else { len.div_ceil(width) }];
    let mut sorted = heights.clone();
    sorted.chunks_mut(width).for_each(<[_]>::sort_unstable);

    let mut answers = Vec::new();
    for _ in 0..count {
        let is_update = input.word() == if bug == "letters" { "M" } else { "1" };
        let mut range = input.range();
        let number = input.number() as i32;
        if bug == "last-block" && !is_update {
            range.end = range.end.min(len / width * width).max(range.start);
        }
        let threshold = match bug {
            "strict" => number + 1,
            "threshold" => number % (1 << 24),
            _ => number,
        };
        let mut answer = 0;
        for block in range.start / width..range.end.div_ceil(width) {
            let whole = block * width..len.min((block + 1) * width);
            let part = whole.start.max(range.start)..whole.end.min(range.end);
            if is_update && part == whole {
                offsets[block] += number;
                offsets[block] %= if bug == "tall" { 1 << 21 } else { i32::MAX };
            } else if is_update {
                heights[part].iter_mut().for_each(|height| *height += number);
                sorted[whole.clone()].copy_from_slice(&heights[whole.clone()]);
                sorted[whole].sort_unstable();
            } else if part == whole {
                let least = threshold - offsets[block];
                answer += part.len() - sorted[part].partition_point(|&height| height < least);
            } else {
                let offset = offsets[if bug == "offset" { range.start / width } else { block }];
                answer +=
                    heights[part].iter().filter(|&height| height + offset >= threshold).count();
            }
        }
        if !is_update {
            answers.push(answer as i64);
        }
    }
    answers
}
