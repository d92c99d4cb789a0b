//! A Fenwick tree of intercepts and slopes.

use std::hint::black_box;
use std::iter::successors;

use crate::Input;

pub fn solve(bug: &str, input: &mut Input, mut array: Vec<i64>, count: i64) -> Vec<i64> {
    let mut sums = vec![[0; 2]; array.len()];
    let mut answers = Vec::new();
    for _ in 0..count {
        if input.number() == 2 {
            let position = input.number() as usize;
            let ends =
                successors(Some(position), |end| Some(end & (end - 1)).filter(|&end| end > 0));
            let value = ends.fold(array[position - 1], |value, end| {
                value + sums[end - 1][0] + sums[end - 1][1] * (position as i64 - 1)
            });
            answers.push(if bug == "overflow" { (value as i32).into() } else { value });
            continue;
        }
        let range = input.range();
        let first = input.number();
        let step = input.number();
        let intercept = first - step * range.start as i64;
        if bug == "slow" {
            range.for_each(|index| array[black_box(index)] += intercept + index as i64 * step);
            continue;
        }
        for (mut index, sign) in [(range.start, 1), (range.end, -1)] {
            let mut must_write = bug == "past-end";
            while std::mem::take(&mut must_write) || index < sums.len() {
                sums[index] = [sums[index][0] + sign * intercept, sums[index][1] + sign * step];
                index |= index + 1;
            }
        }
    }
    answers
}
