//! Every public call of each structure, with arguments that the compiler cannot know.
//!
//! Linking one of these measures flash, and running it measures the stack. The function named
//! after a structure makes its basic calls, which have a flash budget of their own.

use core::hint::black_box;

use rangekit_core::{
    Array, HeightsKind, Kind, Polygon, Polygons, PolygonsKind, Progression, Storage,
};

/// The arguments of one round of calls. An empty range first loads that many elements.
#[derive(Default)]
pub struct Arguments {
    pub start: usize,
    pub end: usize,
    pub first: i32,
    pub second: i32,
}

fn used<T>(result: T) {
    black_box(result);
}

fn shared<K: Kind, S: Storage<K> + ?Sized>(
    array: &mut Array<K, S>,
    with: &Arguments,
    element: K::Element,
) {
    if with.start == with.end {
        array.clear();
        used(array.load(core::iter::repeat_n(element, with.start)));
        array.iter().for_each(used);
    }
    used(array.push(element));
    used(array.set(with.start, element));
    used(array.get(with.end));
    used((array.len(), array.is_empty(), array.capacity()));
}

#[inline(never)]
pub fn progression<const N: usize>(array: &mut Progression<i32, N>, with: &Arguments) {
    shared(array, with, with.second);
    used(array.add(with.start..with.end, with.first, with.second));
}

#[inline(never)]
pub fn polygons<const N: usize>(array: &mut Polygons<N>, with: &Arguments) {
    shared(array, with, with.second as u32);
    used(array.turn(with.start..with.end, with.first));
    used(array.mirror(with.start..with.end));
    used(array.place_of(with.start, with.first as u32));
    used(array.vertex_at(with.end, with.first as u32));
}

#[inline(never)]
pub fn heights<S: Storage<HeightsKind<i32>> + ?Sized>(
    array: &mut Array<HeightsKind<i32>, S>,
    with: &Arguments,
) {
    shared(array, with, with.second);
    used(array.add(with.start..with.end, with.first));
    used(array.count_at_least(with.start..with.end, with.second));
    used(array.count_within(with.start..with.end, with.first..with.second));
    array.optimize();
}

#[inline(never)]
pub fn heights_queries<S: Storage<HeightsKind<i32>> + ?Sized>(
    array: &Array<HeightsKind<i32>, S>,
    with: &Arguments,
) {
    used(array.min(with.start..with.end));
    used(array.max(with.start..with.end));
    used(array.sum(with.start..with.end));
    used(array.first_at_least(with.start..with.end, with.second));
    used(array.nth_smallest(with.start..with.end, with.start / 8));
}

#[inline(never)]
pub fn polygon_state<S: Storage<PolygonsKind> + ?Sized>(
    array: &mut Array<PolygonsKind, S>,
    with: &Arguments,
) {
    used(array.polygon(with.start));
    used(array.polygons().next_back());
    if let Ok(polygon) = Polygon::new(with.second as u32) {
        used(array.set_polygon(with.end, polygon.turned(with.first).mirrored()));
    }
}

/// Shortens the array a little, and brings it back to its length.
#[inline(never)]
pub fn resizing<K: Kind, S: Storage<K> + ?Sized>(
    array: &mut Array<K, S>,
    with: &Arguments,
    element: K::Element,
) {
    let len = array.len();
    array.truncate(len.saturating_sub(with.start % 16));
    used(array.pop());
    used(array.extend_from_slice(black_box(&[element; 2])));
    used(array.resize(black_box(len), element));
}

/// Each of these reads the whole array.
#[inline(never)]
pub fn traits<K: Kind<State: defmt::Format>, S: Storage<K> + ?Sized>(array: &Array<K, S>) {
    used(array == black_box(array));
    defmt::println!("{}", array);
}
