use crate::Solution;

/// A bottom-up segment tree of pending maps `x -> sign * x + shift`.
pub struct LazyTree {
    sides: Vec<i64>,
    height: u32,
    maps: Vec<Map>,
}

#[derive(Clone, Copy, Default)]
struct Map {
    mirrored: bool,
    shift: i64,
}

impl Map {
    fn then(self, next: Self) -> Self {
        let sign = 1 - 2 * i64::from(next.mirrored);
        Self { mirrored: self.mirrored ^ next.mirrored, shift: sign * self.shift + next.shift }
    }
}

impl LazyTree {
    fn tag(&mut self, node: usize, map: Map) {
        self.maps[node] = self.maps[node].then(map);
    }

    fn push_down_to(&mut self, leaf: usize) {
        for node in (1..=self.height).rev().map(|height| leaf >> height) {
            let map = std::mem::take(&mut self.maps[node]);
            self.tag(2 * node, map);
            self.tag(2 * node + 1, map);
        }
    }
}

impl Solution for LazyTree {
    const FIELDS: &[usize] = &[3, 2, 2];

    fn new(sides: Vec<i64>) -> Self {
        let height = sides.len().next_power_of_two().ilog2();
        Self { sides, height, maps: vec![Map::default(); 2 << height] }
    }

    fn apply(&mut self, [code, first, second, places, _]: [i64; 5]) -> Option<i64> {
        let mut left = (1 << self.height) + first as usize - 1;
        if code == 3 {
            let path = (0..=self.height).map(|height| self.maps[left >> height]);
            let (map, sides) =
                (path.fold(Map::default(), Map::then), self.sides[first as usize - 1]);
            let vertex = if map.mirrored { 2 - sides % 2 - second } else { second - 1 };
            return Some((vertex + map.shift).rem_euclid(sides) + 1);
        }
        let mut right = (1 << self.height) + second as usize;
        self.push_down_to(left);
        self.push_down_to(right - 1);
        let map = Map { mirrored: code == 2, shift: if code == 1 { places } else { 0 } };
        while left < right {
            self.tag(left, if left % 2 == 1 { map } else { Map::default() });
            self.tag(right - 1, if right % 2 == 1 { map } else { Map::default() });
            (left, right) = (left.div_ceil(2), right / 2);
        }
        None
    }
}
