use ac_library::{LazySegtree, MapMonoid, Monoid};
use divan::Bencher;
use rangekit_core::PolygonsKind;
use rangekit_tests::{LazyTree, Problem};

use crate::{CALLS_A_SAMPLE, Calls, SAMPLES, SIZES, benchmarks, loaded, range};

const PROBLEM: Problem = Problem::Polygons;

benchmarks!(ours: mix [1, 2, 3], turn [1], mirror [2], place_of [3]);
benchmarks!(lazy_tree: mix_ac_library [1, 2, 3], turn_ac_library [1], mirror_ac_library [2], place_of_ac_library [3]);

fn ours(bencher: Bencher, work: &Calls) {
    let mut polygons = loaded::<PolygonsKind>(work.case.elements.iter().map(|&sides| sides as u32));
    work.time::<LazyTree>(bencher, |[code, first, second, places, _]| match code {
        1 => polygons.turn(range(first, second), places as i32).map(|()| None).unwrap(),
        2 => polygons.mirror(range(first, second)).map(|()| None).unwrap(),
        _ => Some(i64::from(polygons.place_of(first as usize - 1, second as u32 - 1).unwrap()) + 1),
    });
}

#[divan::bench(args = SIZES, sample_count = SAMPLES, sample_size = CALLS_A_SAMPLE)]
fn vertex_at(bencher: Bencher, len: usize) {
    let mut polygons = loaded::<PolygonsKind>(std::iter::repeat_n(89, len));
    polygons.turn(.., 1).unwrap();
    bencher
        .with_inputs(|| fastrand::usize(..len))
        .bench_local_values(|index| assert_eq!(polygons.vertex_at(index, 0), Ok(88)));
}

/// An element is the map `x -> sign * x + shift`, and so is a change to it.
struct Maps;

impl Monoid for Maps {
    type S = [i64; 2];

    fn identity() -> Self::S {
        [1, 0]
    }

    /// No product is ever asked for, so this is as cheap as can be.
    fn binary_operation(&left: &Self::S, _: &Self::S) -> Self::S {
        left
    }
}

impl MapMonoid for Maps {
    type M = Self;
    type F = [i64; 2];

    fn identity_map() -> Self::F {
        Self::identity()
    }

    fn mapping(change: &Self::F, map: &[i64; 2]) -> [i64; 2] {
        Self::composition(change, map)
    }

    fn composition(&[sign, shift]: &Self::F, earlier: &Self::F) -> Self::F {
        [sign * earlier[0], sign * earlier[1] + shift]
    }
}

fn lazy_tree(bencher: Bencher, work: &Calls) {
    let mut tree = LazySegtree::<Maps>::new(work.case.elements.len());
    work.time::<LazyTree>(bencher, |[code, first, second, places, _]| {
        if code < 3 {
            tree.apply_range(range(first, second), if code == 1 { [1, places] } else { [-1, 0] });
            return None;
        }
        let ([sign, shift], sides) =
            (tree.get(first as usize - 1), work.case.elements[first as usize - 1]);
        let axis = i64::from(sign < 0 && sides % 2 == 0);
        Some((sign * (second - 1) + shift + axis).rem_euclid(sides) + 1)
    });
}
