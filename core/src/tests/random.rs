//! Each structure against its model, at sizes around every node and block boundary.

use super::levels::on_every_level;
use super::model::{self, Cell, polygons::Polygon};
use crate::{HeightsIn, HeightsKind, Kind, PolygonsKind, ProgressionKind};

fn matches_model<K: Kind<Element: PartialEq>, C: Cell<K>>() {
    on_every_level(|| {
        let boundaries = [1, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096];
        for capacity in boundaries.into_iter().flat_map(|size| size - 1..=size + 1) {
            for seed in 0..12 {
                let mut script = vec![0; 4000];
                fastrand::Rng::with_seed(capacity as u64 * 100 + seed).fill(&mut script);
                model::check::<K, C>(capacity, &script);
            }
        }
    });
}

#[test]
fn progression_of_i32() {
    matches_model::<ProgressionKind<i32>, i32>();
}

#[test]
fn progression_of_i64() {
    matches_model::<ProgressionKind<i64>, i64>();
}

#[test]
fn polygons() {
    matches_model::<PolygonsKind, Polygon>();
}

#[test]
fn heights_of_i32() {
    matches_model::<HeightsKind<i32>, i32>();
}

#[test]
fn heights_of_i64() {
    matches_model::<HeightsKind<i64>, i64>();
}

/// Long runs of straddling blocks, scanned and then searched, in each type of residual. The
/// capacities give each length of run that ends a search, and the widest blocks.
#[test]
fn heights_of_wide_blocks() {
    type Lent = HeightsIn<i64, Vec<u64>>;
    on_every_level(|| {
        for capacity in [200_000, 1 << 20, 25_000_000] {
            let mut heights =
                Lent::with_buffer(vec![0; Lent::buffer_len(capacity)], capacity).unwrap();
            for scale in [1, 1 << 20, 1 << 40] {
                heights.load((0..200_000).map(|index| index * 7 % 1000 * scale)).unwrap();
                heights.add(999..150_999, 0).unwrap();
                for round in 0..2000 {
                    let threshold = 999 - round % 999;
                    assert_eq!(
                        heights.count_at_least(1000.., threshold * scale),
                        Ok(199 * (1000 - threshold as usize))
                    );
                    heights.optimize();
                }
            }
        }
    });
}

#[test]
fn heights_of_many_wide_blocks() {
    on_every_level(|| {
        for (capacity, seed) in
            [(70_000, 1), (70_000, 2), (70_000, 3), (270_000, 1), (1_100_000, 2)]
        {
            let mut script = vec![0; 1200];
            fastrand::Rng::with_seed(seed).fill(&mut script);
            model::check::<HeightsKind<i64>, i64>(capacity, &script);
        }
    });
}
