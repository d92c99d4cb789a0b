//! Turns values into digits and back, and moves blocks from one window to another.

use core::ops::Range;

use super::HeightsKind;
use super::frame::Frame;
use super::width::Width;
use super::window::Window;
use crate::element::Word;
use crate::kernel::{BATCH, BLOCK, NARROW_BLOCK, dispatch};
use crate::{Array, Element, Storage};

impl<T: Element, S: Storage<HeightsKind<T>>> Array<HeightsKind<T>, S> {
    /// The elements from `start` on. Any past the end of its block come out as nonsense.
    #[inline(always)]
    pub(super) fn decode<const COUNT: usize>(&self, window: Window<T>, start: usize) -> [T; COUNT] {
        let mut values = [T::ZERO; COUNT];
        for place in 0..window.digits() {
            for (code, &digit) in values.iter_mut().zip(self.planes().digits_from(place, start)) {
                *code = *code | T::from_digit(place, digit);
            }
        }
        values.iter_mut().for_each(|value| *value = window.decode(value.to_bits()));
        values
    }

    /// Writes `values`, the first of which is at `start`.
    #[inline(always)]
    pub(super) fn encode(&mut self, window: Window<T>, start: usize, values: &[T]) {
        let mut planes = self.planes_mut();
        for place in 0..window.digits() {
            for (digit, &value) in planes.digits_from_mut(place, start).iter_mut().zip(values) {
                *digit = window.encode(value).digit(place);
            }
        }
    }

    /// Moves `block`, and its `frame`, to a new window around the bounds.
    #[inline(always)]
    pub(super) fn recentre(&mut self, block: usize, frame: &mut Frame<T>) {
        frame.window = self.recode(block, frame.window, frame.low, frame.high);
        frame.is_sorted = false;
    }

    /// Joins the narrow blocks into wide ones.
    #[cold]
    pub(super) fn widen(&mut self) {
        for wide in 0..self.len.div_ceil(BLOCK) {
            let span = self.filled(Width::Wide.span(wide));
            let blocks = span.start / NARROW_BLOCK..span.end.div_ceil(NARROW_BLOCK);
            let frames = blocks.clone().filter_map(|block| self.frame(block));
            let Some(mut all) = frames.reduce(|all, one| all.stretched(one.low, one.high)) else {
                break;
            };
            for block in blocks {
                if let Some(frame) = self.frame(block) {
                    all.window = self.recode(block, frame.window, all.low, all.high);
                }
            }
            self.set_frame(wide, all);
        }
        self.state.width = Width::Wide;
    }

    /// Moves the digits of `block` from `old` to the window around `low..=high`, which it returns.
    #[cold]
    #[inline(never)]
    fn recode(&mut self, block: usize, old: Window<T>, low: T, high: T) -> Window<T> {
        let (Range { mut start, end }, new) = (self.span(block), Window::around(low, high));
        dispatch!(_ => while start < end {
            let values = self.decode::<BATCH>(old, start);
            self.encode(new, start, &values[..BATCH.min(end - start)]);
            start += BATCH;
        });
        new
    }
}
