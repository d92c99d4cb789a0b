//! Exact overflow checks that almost never look at an element.
//!
//! Elements past half the type's range are *hot*. The guard knows a span that holds them all, and
//! bounds the magnitudes inside and outside it. An update raises both bounds, and elements are
//! checked one by one only where a bound no longer fits the type. Once such checks have cost a
//! pass over the array, a survey renews the span and the bounds.

use core::ops::Range;

use crate::Element;
use crate::element::Peak;

#[derive(Clone)]
pub struct Guard<T: Element> {
    hot: Range<usize>,
    hot_peak: Peak<T>,
    cold_peak: Peak<T>,
    /// Elements checked since the last survey.
    checked: usize,
}

impl<T: Element> Guard<T> {
    pub const EMPTY: Self =
        Self { hot: 0..0, hot_peak: Peak::ZERO, cold_peak: Peak::ZERO, checked: 0 };

    /// Notes that the element at `index` now has `value`.
    pub fn observe(&mut self, index: usize, value: T) {
        if Peak::ZERO.covering(value).is_below_half() {
            self.cold_peak = self.cold_peak.covering(value);
        } else {
            self.hot_peak = self.hot_peak.covering(value);
            self.heat(index..index + 1);
        }
    }

    /// Notes `values`, the first of which is at `start`.
    pub fn observe_all(&mut self, start: usize, values: &[T]) {
        let peak = values.iter().fold(self.cold_peak, |peak, &value| peak.covering(value));
        if peak.is_below_half() {
            self.cold_peak = peak;
        } else {
            (start..).zip(values).for_each(|(index, &value)| self.observe(index, value));
        }
    }

    /// Notes a move of up to `reach` and returns true, if that can overflow no element.
    pub fn waves_through(&mut self, reach: T::Unsigned) -> bool {
        let (hot, cold) = (self.hot_peak.raised(reach), self.cold_peak.raised(reach));
        let safe = hot.fits() && cold.fits();
        if safe {
            (self.hot_peak, self.cold_peak) = (hot, cold);
        }
        safe
    }

    /// Notes a move of up to `reach` within `range`. Returns the elements that it might overflow.
    pub fn suspects(&mut self, range: Range<usize>, reach: T::Unsigned) -> Range<usize> {
        let cold = self.cold_peak.raised(reach);
        let suspects = if cold.fits() {
            self.cold_peak = cold;
            range.start.max(self.hot.start)..range.end.min(self.hot.end)
        } else {
            // Rather than lose the bound for every cold element, count these among the hot ones.
            self.heat(range.clone());
            range
        };
        self.hot_peak = Peak::UNKNOWN;
        self.checked += suspects.len();
        suspects
    }

    /// Whether checks have cost as much as a survey of `len` elements would.
    pub fn wants_survey(&self, len: usize) -> bool {
        self.checked >= len
    }

    fn heat(&mut self, range: Range<usize>) {
        let old = if self.hot.is_empty() { &range } else { &self.hot };
        self.hot = old.start.min(range.start)..old.end.max(range.end);
    }
}

#[cfg(test)]
mod tests {
    use crate::Progression;

    /// How many elements 100,000 ordinary updates of `10..90` check one by one.
    fn checks(element: impl Fn(i32) -> i32, size: i32) -> usize {
        let mut array = Progression::<i32, 100>::new();
        array.load((0..100).map(element)).unwrap();
        let checked_by = |sign: i32| {
            let before = array.state.0.checked;
            array.add(10..90, sign * size, sign).unwrap();
            // A survey starts the count again.
            array.state.0.checked.checked_sub(before).unwrap_or(array.state.0.checked)
        };
        [1, -1].repeat(50_000).into_iter().map(checked_by).sum()
    }

    #[test]
    fn ordinary_updates_check_next_to_nothing() {
        assert_eq!(checks(|index| index, 100), 0);
        assert_eq!(checks(|index| if index == 5 { i32::MAX } else { 0 }, 100), 0);
        assert_eq!(checks(|_| 2_000_000_000, 100), 0);
        // One hot element among those updated; then a history of 200 times the type's range.
        assert!(checks(|index| if index == 50 { i32::MAX - 179 } else { 0 }, 100) <= 100_000);
        assert!(checks(|index| index, 4_000_000) < 100 * 2 * 200);
    }
}
