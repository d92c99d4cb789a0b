use crate::Solution;

/// Fenwick trees of intercepts and slopes, side by side.
pub struct Fenwicks {
    start: Vec<i64>,
    sums: Vec<[i64; 2]>,
}

impl Fenwicks {
    fn add_from(&mut self, mut index: usize, intercept: i64, slope: i64) {
        while let Some(sum) = self.sums.get_mut(index) {
            *sum = [sum[0] + intercept, sum[1] + slope];
            index |= index + 1;
        }
    }
}

impl Solution for Fenwicks {
    const FIELDS: &[usize] = &[4, 1];

    fn new(start: Vec<i64>) -> Self {
        Self { sums: vec![[0; 2]; start.len()], start }
    }

    fn apply(&mut self, [code, left, right, first, step]: [i64; 5]) -> Option<i64> {
        if code == 1 {
            self.add_from(left as usize - 1, first - step * left, step);
            self.add_from(right as usize, step * left - first, -step);
            return None;
        }
        let (mut value, mut end) = (self.start[left as usize - 1], left as usize);
        while end > 0 {
            value += self.sums[end - 1][0] + self.sums[end - 1][1] * left;
            end &= end - 1;
        }
        Some(value)
    }
}
