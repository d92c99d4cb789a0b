//! Storage, and the cases that random calls are unlikely to meet.

use crate::storage::Words;
use crate::{
    Error, Heights, HeightsKind, Inline, Kind, Polygons, PolygonsIn, PolygonsKind, Progression,
    ProgressionKind,
};

fn inline_storage_suffices<K: Kind>() {
    let words = |capacity| (capacity * size_of::<K::Share>() + size_of::<K::Spare>()) / 8;
    assert_eq!(Inline::<K, 37>::ZEROED.words().len(), words(37));
    for capacity in (1..70_000).chain((17..27).map(|bits| (1 << bits) + 1)) {
        assert!(K::plan(capacity).1 <= words(capacity), "capacity {capacity}");
    }
}

#[test]
fn inline_storage_suffices_at_every_capacity() {
    inline_storage_suffices::<ProgressionKind<i32>>();
    inline_storage_suffices::<ProgressionKind<i64>>();
    inline_storage_suffices::<PolygonsKind>();
    inline_storage_suffices::<HeightsKind<i32>>();
    inline_storage_suffices::<HeightsKind<i64>>();
}

#[test]
fn a_short_buffer_is_refused() {
    let needed = PolygonsIn::<Vec<u64>>::buffer_len(100);
    assert!(needed <= 200 && PolygonsIn::<Vec<u64>>::buffer_len(usize::MAX / 16) < usize::MAX);
    assert_eq!(PolygonsIn::with_buffer(vec![0; needed], 100).unwrap().capacity(), 100);
    for (words, capacity) in [
        (needed - 1, 100),
        (needed, usize::MAX),
        (needed, usize::MAX / 16),
        (needed, usize::MAX / 4),
    ] {
        assert_eq!(
            PolygonsIn::with_buffer(vec![0; words], capacity).unwrap_err(),
            Error::BufferTooSmall
        );
    }
}

#[test]
fn a_refused_load_leaves_nothing() {
    let mut polygons = Polygons::<4>::default();
    assert_eq!(polygons.load([3, 4, 0]), Err(Error::NoSides));
    assert!(polygons.is_empty());
    assert_eq!(polygons.load(std::iter::repeat(3)), Err(Error::Full));
    assert!(polygons.is_empty());
}

#[test]
fn debug_lists_the_elements() {
    let mut heights = Heights::<i32, 4>::new();
    heights.load([3, -1]).unwrap();
    assert_eq!(format!("{heights:?}"), "[3, -1]");
    assert_eq!(
        heights.add(..3, 0).unwrap_err().to_string(),
        "the index or range is not within the array"
    );
}

#[test]
fn terms_may_overflow_if_the_sums_fit() {
    let mut array = Progression::<i32, 3>::new();
    array.load([0, 0, i32::MIN]).unwrap();
    assert_eq!(array.add(.., 0, i32::MAX), Ok(()));
    assert_eq!(array.iter().collect::<Vec<_>>(), [0, i32::MAX, i32::MAX - 1]);
}

#[test]
fn updates_that_cancel_go_on_for_ever() {
    let (mut array, mut heights) = (Progression::<i32, 100>::new(), Heights::<i32, 100>::new());
    array.load(0..100).unwrap();
    heights.load(0..100).unwrap();
    for sign in [1, -1].repeat(10_000) {
        assert_eq!(array.add(10..90, sign * (i32::MAX - 200), sign), Ok(()));
        assert_eq!(heights.add(10..90, sign * (i32::MAX - 89)), Ok(()));
    }
    assert!(array.iter().eq(0..100) && heights.iter().eq(0..100));
    assert_eq!(heights.add(10..91, i32::MAX - 89), Err(Error::Overflow));
}

#[test]
fn small_steps_reach_the_limit_exactly() {
    let (mut array, mut heights) = (Progression::<i32, 2100>::new(), Heights::<i32, 2100>::new());
    let start = (0..2100).map(|index| index * 4099);
    array.load(start.clone()).unwrap();
    heights.load(start).unwrap();
    for step in [1 << 20, 1 << 10, 1] {
        while array.add(..2048, step, 0).is_ok() {}
        while heights.add(..2048, step).is_ok() {}
    }
    assert_eq!((array.get(2047), heights.get(2047)), (Ok(i32::MAX), Ok(i32::MAX)));
    assert!(array.iter().eq(heights.iter()));
}
