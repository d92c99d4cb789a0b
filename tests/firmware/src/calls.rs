//! Every public call of each structure, with arguments that the compiler cannot know.
//!
//! Linking one of these measures flash, and running it measures the stack.

use core::hint::black_box;

use rangekit_core::{Array, Heights, Kind, Polygons, Progression, Storage};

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

fn shared<K: Kind, S: Storage<K>>(array: &mut Array<K, S>, with: &Arguments, element: K::Element) {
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
pub fn heights<const N: usize>(array: &mut Heights<i32, N>, with: &Arguments) {
    shared(array, with, with.second);
    used(array.add(with.start..with.end, with.first));
    used(array.count_at_least(with.start..with.end, with.second));
    used(array.count_within(with.start..with.end, with.first..with.second));
    array.optimize();
}
