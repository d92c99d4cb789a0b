//! Storage, and the cases that random calls are unlikely to meet.

use crate::{
    Array, Buffer, Error, Heights, HeightsIn, HeightsKind, HeightsView, Iter, Kind, Polygon,
    Polygons, PolygonsIn, PolygonsKind, PolygonsView, Progression, ProgressionKind,
    ProgressionView,
};

/// A push cuts every part from the storage, and fails an assertion if one does not fit.
fn storage_suffices<K: Kind>(elements: [K::Element; 2]) {
    type Lent<'a, K> = Array<K, Buffer<K, &'a mut [u64]>>;
    let largest = (1 << 23) + 1;
    let mut words = vec![0; Lent::<K>::buffer_len(largest) + 8];
    for capacity in (1..70_000).chain((17..=23).map(|bits| (1 << bits) + 1)) {
        // Each alignment in turn. The worst leaves just what inline storage has.
        let buffer = &mut words[capacity % 8..][..Lent::<K>::buffer_len(capacity)];
        let mut array = Lent::<K>::with_buffer(buffer, capacity).unwrap();
        assert_eq!(array.extend_from_slice(&elements[..capacity.min(2)]), Ok(()));
    }
}

#[test]
fn storage_suffices_at_every_capacity() {
    storage_suffices::<ProgressionKind<i32>>([0, 0]);
    storage_suffices::<ProgressionKind<i64>>([0, 0]);
    storage_suffices::<PolygonsKind>([1, 1]);
    storage_suffices::<HeightsKind<i32>>([i32::MIN, i32::MAX]);
    storage_suffices::<HeightsKind<i64>>([i64::MIN, i64::MAX]);
}

#[test]
fn views_serve_every_capacity() {
    fn change(a: &mut ProgressionView<i32>, b: &mut PolygonsView, c: &mut HeightsView<i64>) {
        a.resize(a.capacity(), 1).and_then(|()| a.add(.., 1, 1)).unwrap();
        b.resize(b.capacity(), 5).and_then(|()| b.turn(1.., 2)).unwrap();
        c.resize(c.capacity(), 7).and_then(|()| c.add(1.., i64::MIN)).unwrap();
    }
    fn check<const N: usize>() {
        let mut a = Progression::<i32, N>::new();
        let mut b = Polygons::<N>::new();
        let mut c = Heights::<i64, N>::new();
        change(a.as_mut_view(), b.as_mut_view(), c.as_mut_view());
        assert_eq!(a.get(N - 1), Ok(N as i32 + 1));
        assert_eq!(b.as_view().place_of(N - 1, 0), Ok(2));
        assert_eq!((c.count_at_least(.., 0), c.as_view().len()), (Ok(1), N));
    }
    check::<2>();
    check::<9>();
    check::<17>();
    check::<1025>();
}

#[test]
fn the_standard_traits_see_the_elements_alone() {
    type Lent = HeightsIn<i32, [u64; HeightsIn::<i32, Vec<u64>>::buffer_len(5)]>;
    let small = Heights::<i32, 3>::try_from(&[4, 5, 6][..]).unwrap();
    let mut lent = Lent::with_buffer([9; _], 5).unwrap();
    lent.load([3, 4, 5, 0]).and_then(|()| lent.add(.., 1)).unwrap();
    assert_ne!(small, lent);
    assert_eq!(lent.pop(), Some(1));
    assert_eq!(small.as_view(), &lent);
    assert_eq!(Heights::<i32, 2>::try_from(&[4, 5, 6][..]), Err(Error::Full));
    let mut iter: Iter<_> = (&small).into_iter();
    assert_eq!((iter.next_back(), iter.len()), (Some(6), 2));
    assert_eq!(format!("{iter:?}"), "[4, 5]");
}

#[test]
fn polygons_are_equal_when_their_vertices_are() {
    let upright = Polygons::<4>::try_from(&[1, 2, 3, 4][..]).unwrap();
    let mut moved = upright.clone();
    moved.mirror(..).unwrap();
    moved.turn(1..2, 1).unwrap();
    let same = moved.polygons().zip(upright.polygons()).map(|(a, b)| a == b);
    assert!(same.eq([true, true, false, false]) && moved != upright);
    assert!(
        format!("{moved:?}").ends_with("Polygon { sides: 4, first_place: 1, mirrored: true }]")
    );
    moved.mirror(2..).and_then(|()| moved.turn(.., 12)).unwrap();
    assert_eq!(moved, upright);
    assert_eq!(Polygon::new(0), Err(Error::NoSides));
}

#[test]
fn a_short_buffer_is_refused() {
    let needed = PolygonsIn::<Vec<u64>>::buffer_len(100);
    assert!(needed <= 240 && PolygonsIn::<Vec<u64>>::buffer_len(usize::MAX / 32) < usize::MAX);
    assert_eq!(PolygonsIn::with_buffer(vec![0; needed], 100).unwrap().capacity(), 100);
    for (words, capacity) in [
        (needed - 1, 100),
        (needed, usize::MAX),
        (needed, usize::MAX / 32),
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
