//! The calls that the three structures share.

use divan::Bencher;
use divan::counter::ItemsCount;
use rangekit_core::{HeightsKind, Kind, PolygonsKind, ProgressionKind};

use crate::{CALLS_A_SAMPLE, SAMPLES, SIZES, Subject, loaded};

type Progression = ProgressionKind<i64>;
type Polygons = PolygonsKind;
type Heights = HeightsKind<i64>;

trait Sample: Kind<Element: From<u16> + PartialEq> {
    fn element(index: usize) -> Self::Element {
        (1 + (index * 7919 % 1000) as u16).into()
    }

    fn elements(len: usize) -> impl ExactSizeIterator<Item = Self::Element> {
        (0..len).map(Self::element)
    }

    fn check(subject: &Subject<Self>, len: usize) {
        assert!(subject.iter().eq(Self::elements(len)));
    }
}

impl<K: Kind<Element: From<u16> + PartialEq>> Sample for K {}

#[divan::bench(types = [Progression, Polygons, Heights], args = SIZES, sample_count = SAMPLES, sample_size = CALLS_A_SAMPLE)]
fn get<K: Sample>(bencher: Bencher, len: usize) {
    let subject = loaded::<K>(K::elements(len));
    let places = bencher.with_inputs(|| {
        Some(fastrand::usize(..len)).map(|index| (index, K::element(index))).unwrap()
    });
    places.bench_local_values(|(index, element)| assert_eq!(subject.get(index), Ok(element)));
}

#[divan::bench(types = [Progression, Polygons, Heights], args = SIZES, sample_count = SAMPLES, sample_size = CALLS_A_SAMPLE)]
fn set<K: Sample>(bencher: Bencher, len: usize) {
    let mut subject = loaded::<K>(K::elements(len));
    let mut written = Vec::new();
    let mut draw = || (fastrand::usize(..len), K::element(fastrand::usize(..1000)));
    written.resize_with((SAMPLES * CALLS_A_SAMPLE) as usize, &mut draw);
    let mut writes = written.iter();
    bencher.bench_local(|| {
        writes.next().map(|&(index, element)| subject.set(index, element).unwrap())
    });
    let mut expected: Vec<_> = K::elements(len).collect();
    written[..written.len() - writes.len()]
        .iter()
        .for_each(|&(index, element)| expected[index] = element);
    assert!(subject.iter().eq(expected));
}

/// Times `fill` over a whole array, so the figure to read is the items a second.
fn refill<K: Sample>(bencher: Bencher, len: usize, fill: impl Fn(&mut Subject<K>, &[K::Element])) {
    let (mut subject, elements) =
        (loaded::<K>(K::elements(len)), K::elements(len).collect::<Vec<_>>());
    bencher.counter(ItemsCount::new(len)).bench_local(|| fill(&mut subject, &elements));
    K::check(&subject, len);
}

#[divan::bench(types = [Progression, Polygons, Heights], args = SIZES, sample_count = 5)]
fn load<K: Sample>(bencher: Bencher, len: usize) {
    refill::<K>(bencher, len, |subject, elements| subject.load(elements.iter().copied()).unwrap());
}

#[divan::bench(types = [Progression, Polygons, Heights], args = SIZES, sample_count = 5)]
fn clear_and_push<K: Sample>(bencher: Bencher, len: usize) {
    refill::<K>(bencher, len, |subject, elements| {
        subject.clear();
        elements.iter().for_each(|&element| subject.push(element).unwrap());
    });
}

#[divan::bench(types = [Progression, Polygons, Heights], args = SIZES, sample_count = 5)]
fn iter<K: Sample>(bencher: Bencher, len: usize) {
    refill::<K>(bencher, len, |subject, elements| {
        assert!(subject.iter().eq(elements.iter().copied()))
    });
}

#[divan::bench(types = [Progression, Polygons, Heights], args = SIZES, sample_count = 5)]
fn clone<K: Sample>(bencher: Bencher, len: usize) {
    refill::<K>(bencher, len, |subject, _| *subject = subject.clone());
}
