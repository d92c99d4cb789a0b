//! Exact overflow checks that almost never look at an element.
//!
//! The array is cut into *zones* of about 2√N elements, each with bounds. A zone is *hot* if its
//! bounds come within an *allowance* of the ends of the type:
//!
//! ```text
//! zone       0         1          2          3
//! bounds   -5..90    0..MAX-9   10..20    -70..0       drift: 300
//!                    hot
//! ```
//!
//! Adding 100 within zones 2 and 3 cannot overflow, so it only raises the *drift* to 400. That is
//! how far any element of a zone that is not hot may be outside its bounds.
//!
//! An update that touches a hot zone, or takes the drift past the allowance, is *audited*. Zone by
//! zone, it is checked against the bounds, and against the elements where those leave doubt. The
//! bounds then take in the drift and the update. One zone in turn is measured afresh, so that a
//! long history never makes them all useless.

use core::ops::Range;

use num_traits::{Bounded, ConstZero};

use super::cells::Cells;
use super::terms::Terms;
use crate::bounds::Bounds;
use crate::element::Word;
use crate::invariant::InBounds;
use crate::sizes::BATCH;
use crate::{Element, Error, log};

/// How an array is cut into zones. Each is a whole number of batches.
#[derive(Clone, Copy, Debug)]
pub struct Zones {
    pub count: usize,
    width_bits: u32,
    /// There are at most two to this power.
    count_bits: u32,
}

impl Zones {
    #[inline(always)]
    pub fn new(capacity: usize) -> Self {
        let index_bits = usize::BITS - capacity.saturating_sub(1).leading_zeros();
        let width_bits = (index_bits / 2 + 1).max(BATCH.max(64).ilog2());
        let count = capacity.div_ceil(1 << width_bits);
        Self { count, width_bits, count_bits: index_bits.saturating_sub(width_bits) }
    }

    /// Half the range of `T`, shared among the audits that it takes to measure every zone once.
    #[inline(always)]
    fn allowance<T: Element>(self) -> T::Size {
        T::Size::max_value() >> (2 + self.count_bits) as usize
    }
}

#[derive(Clone, Debug)]
pub struct Guard<T: Element> {
    drift: T::Size,
    /// Covers every hot zone, in elements.
    hot: Range<usize>,
    /// The zone that the next audit measures in any case.
    stalest: usize,
}

impl<T: Element> Guard<T> {
    pub const EMPTY: Self = Self { drift: T::Size::ZERO, hot: 0..0, stalest: 0 };

    /// Takes `terms` into the drift, unless they need an audit.
    #[inline(always)]
    pub fn absorb(&mut self, zones: Zones, terms: &Terms<T>) -> bool {
        let reach = terms.reach();
        let is_cold = self.hot.end <= terms.range.start || terms.range.end <= self.hot.start;
        let is_safe = is_cold && reach <= zones.allowance::<T>().minus(self.drift);
        if is_safe {
            self.drift = self.drift.plus(reach);
        }
        is_safe
    }
}

/// A guard, and the zones that it watches.
pub struct Watch<'a, T: Element> {
    pub guard: &'a mut Guard<T>,
    pub zones: Zones,
    /// The low and the high bound of each zone.
    pub bounds: &'a mut [[T; 2]],
    pub len: usize,
}

impl<T: Element> Watch<'_, T> {
    /// Notes that the elements from `start` on, within one zone, are about to become `values`.
    #[inline(always)]
    pub fn observe(&mut self, start: usize, values: &[T]) {
        let zone = start >> self.zones.width_bits;
        let new = Bounds::of(values);
        let others = match self.span(zone).is_empty() {
            true => new,
            false if self.is_hot(new) => self.settled(zone),
            false => self.stored(zone),
        };
        self.store(zone, others.joined(new));
    }

    /// The first half of an audit: refuses `terms` unless every sum fits.
    #[inline(always)]
    pub fn check(&self, cells: &Cells<T, &mut [u64]>, terms: &Terms<T>) -> Result<(), Error> {
        log::debug!("progression: auditing the bounds of {=usize} elements", self.len);
        let all_fit = (0..self.filled_zones()).all(|zone| {
            let span = self.span(zone);
            let fits = |(index, value)| terms.add_to(value, index).is_some();
            terms.moved(self.settled(zone), &span).is_some()
                || cells.sweep(terms.within(&span)).all(fits)
        });
        if all_fit { Ok(()) } else { Err(Error::Overflow) }
    }

    /// The second half, once `terms` have been added.
    #[inline(always)]
    pub fn renew(&mut self, cells: &Cells<T, &mut [u64]>, terms: &Terms<T>) {
        self.guard.hot = 0..0;
        for zone in 0..self.filled_zones() {
            let span = self.span(zone);
            let part = terms.within(&span);
            // Moving only part of a zone loosens its bounds, which a hot one cannot afford.
            let stays_tight = |&bounds: &_| part.is_empty() || part == span || !self.is_hot(bounds);
            let bounds = match terms.moved(self.settled(zone), &span).filter(stays_tight) {
                Some(bounds) if zone != self.guard.stalest => bounds,
                _ => cells.sweep(span).fold(Bounds::none(), |all, (_, value)| all.with(value)),
            };
            self.store(zone, bounds);
        }
        self.guard.drift = T::Size::ZERO;
        let next = self.guard.stalest + 1;
        self.guard.stalest = if next < self.filled_zones() { next } else { 0 };
    }

    fn filled_zones(&self) -> usize {
        self.len.div_ceil(1 << self.zones.width_bits)
    }

    /// The elements of `zone`.
    fn span(&self, zone: usize) -> Range<usize> {
        zone << self.zones.width_bits..self.len.min((zone + 1) << self.zones.width_bits)
    }

    fn is_hot(&self, bounds: Bounds<T>) -> bool {
        let allowance: T = self.zones.allowance::<T>().cast();
        bounds.low < T::min_value() + allowance || bounds.high > T::max_value() - allowance
    }

    fn stored(&self, zone: usize) -> Bounds<T> {
        let [low, high] = *self.bounds.at(zone);
        Bounds { low, high }
    }

    /// The bounds of `zone` with the drift taken in.
    fn settled(&self, zone: usize) -> Bounds<T> {
        let bounds = self.stored(zone);
        let drift = if self.is_hot(bounds) { T::ZERO } else { self.guard.drift.cast() };
        Bounds { low: bounds.low - drift, high: bounds.high + drift }
    }

    fn store(&mut self, zone: usize, bounds: Bounds<T>) {
        *self.bounds.at_mut(zone) = [bounds.low, bounds.high];
        if self.is_hot(bounds) {
            let new = zone << self.zones.width_bits..(zone + 1) << self.zones.width_bits;
            let old = if self.guard.hot.is_empty() { &new } else { &self.guard.hot };
            self.guard.hot = old.start.min(new.start)..old.end.max(new.end);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Progression;

    const LEN: usize = 40_000;
    type Subject = Box<Progression<i32, LEN>>;

    /// Zeros, but for `sentinel` at each of `places`.
    fn zeros(sentinel: i32, places: &[usize]) -> Subject {
        let mut array = Box::new(Progression::new());
        array.resize(LEN, 0).unwrap();
        places.iter().for_each(|&index| array.set(index, sentinel).unwrap());
        array
    }

    fn stalest(array: &Subject) -> usize {
        array.state.0.stalest
    }

    /// Hides a value from the guard, so that an audit that reads it refuses its update.
    fn plant_trap(array: &mut Subject, index: usize) {
        super::super::layout(array.open_mut()).0.write(index, &[i32::MAX]);
    }

    #[test]
    fn ordinary_updates_take_next_to_no_audits() {
        let audits = |hot: &[usize], size: i32| {
            let mut array = zeros(i32::MAX, hot);
            let takes_audit = |&sign: &i32| {
                let before = stalest(&array);
                array.add(1000..39_000, sign * size, 0).unwrap();
                stalest(&array) != before
            };
            [1, -1].repeat(5000).into_iter().filter(takes_audit).count()
        };
        assert_eq!([audits(&[], 100), audits(&[5], 100), audits(&[LEN - 1], 100)], [0; 3]);
        // The allowance is 2^23, or 83 of these.
        assert_eq!([audits(&[], 100_000), audits(&[5], 100_000)], [10_000 / 84; 2]);
    }

    #[test]
    fn audits_read_few_elements() {
        let everywhere: Vec<_> = (0..LEN).step_by(512).collect();
        for (hot, history, size) in [
            (&[][..], 8_000_000, 1_000_000_000),
            (&[0, LEN - 1], 8_000_000, 50),
            (&everywhere, 900, 900),
        ] {
            let mut array = zeros(i32::MAX - 1000, hot);
            let rng = &mut fastrand::Rng::with_seed(1);
            let mut add_and_undo = |array: &mut Subject, size| {
                let range = rng.usize(1..20_000)..rng.usize(31_000..LEN);
                assert_eq!(array.add(range.clone(), size, 0), Ok(()));
                assert_eq!(array.add(range, -size, 0), Ok(()));
            };
            (0..1500).for_each(|_| add_and_undo(&mut array, history));
            // The next audits measure zones far from the trap.
            array.state.0.stalest = 0;
            plant_trap(&mut array, 30_000);
            (0..20).for_each(|_| add_and_undo(&mut array, size));
        }
    }
}
