//! Exact overflow checks that almost never look at an element.
//!
//! Each zone has bounds on its elements. A small update leaves them alone and adds to the *drift*,
//! by which any element may be outside them. Up to an allowance, that is safe for all but the *hot*
//! zones, whose bounds are near the ends of the type.
//!
//! Any other update takes an *audit*, which folds the drift into the bounds and checks the update
//! against them. It reads the elements only of zones whose bounds leave that in doubt, and of one
//! more in turn. So drift never loosens a zone's bounds by more than half the type's range.

use core::ops::Range;

use super::ProgressionKind;
use super::bounds::Bounds;
use super::line::Terms;
use crate::element::Word;
use crate::{Array, Element, Error, Storage, log};

#[derive(Clone)]
pub struct Guard<T: Element> {
    drift: T::Unsigned,
    /// From the first hot zone to the last, in elements.
    hot: Range<usize>,
    /// The zone that the next audit measures in any case.
    stalest: usize,
}

impl<T: Element> Guard<T> {
    pub const EMPTY: Self = Self { drift: num_traits::ConstZero::ZERO, hot: 0..0, stalest: 0 };
}

impl<T: Element, S: Storage<ProgressionKind<T>>> Array<ProgressionKind<T>, S> {
    /// Refuses `terms` for `range`, which is not empty, or else notes that they will be added.
    #[inline(always)]
    pub(super) fn permit(&mut self, range: Range<usize>, terms: Terms<T>) -> Result<(), Error> {
        let (allowance, guard) = (self.allowance(), &mut self.state.0);
        let reach = terms.reach(range.end - range.start - 1);
        let is_cold = guard.hot.end <= range.start || range.end <= guard.hot.start;
        if is_cold && reach <= allowance.minus(guard.drift) {
            guard.drift = guard.drift.plus(reach);
            return Ok(());
        }
        self.audit(range, terms, reach)
    }

    /// Notes that the elements of `part`, which lies in one zone, are now within `bounds`.
    #[cfg_attr(not(feature = "simd"), inline(never))]
    pub(super) fn observe(&mut self, part: Range<usize>, bounds: Bounds<T>) {
        let zones = self.storage.plan().zones;
        let (zone, old) = (zones.of(part.start), self.bounds(zones.of(part.start)));
        let others = old.filter(|_| part != zones.span(zone, self.len));
        self.set_bounds(zone, others.map_or(bounds, |others| others.joined(bounds)));
        if !bounds.can_move(self.allowance()) {
            let hot = &mut self.state.0.hot;
            let old = if hot.end == 0 { &part } else { &*hot };
            *hot = old.start.min(part.start)..old.end.max(part.end);
        }
    }

    /// Half the range of `T`, shared among the audits that it takes to measure every zone once.
    #[inline(always)]
    fn allowance(&self) -> T::Unsigned {
        T::Unsigned::ALL_ONES >> (2 + self.storage.plan().zones.count_bits) as usize
    }

    #[cold]
    #[inline(never)]
    fn audit(
        &mut self,
        range: Range<usize>,
        terms: Terms<T>,
        reach: T::Unsigned,
    ) -> Result<(), Error> {
        log::debug!("progression: auditing the bounds of {=usize} elements", self.len);
        let (zones, &Guard { drift, stalest, .. }) = (self.storage.plan().zones, &self.state.0);
        let last = zones.of(self.len - 1);
        self.state.0 =
            Guard { stalest: if stalest < last { stalest + 1 } else { 0 }, ..Guard::EMPTY };

        let mut fit = true;
        for zone in 0..last + 1 {
            let (span, stored) = (zones.span(zone, self.len), self.bounds(zone));
            let mut bounds = stored.map_or(Bounds::unknown(), |bounds| bounds.widened(drift));
            let is_safe = bounds.can_move(reach) || bounds.after(&span, &range, terms).1;
            if !is_safe || zone == stalest || stored.is_none() {
                bounds = Bounds::of(&[]);
                for (index, value) in self.sweep(span.clone()) {
                    fit &= is_safe
                        || !range.contains(&index)
                        || terms.add_to(value, index - range.start).1;
                    bounds = bounds.joined(Bounds::of(&[value]));
                }
            }
            self.observe(span, bounds);
        }

        if !fit {
            return Err(Error::Overflow);
        }
        if reach <= self.allowance() {
            self.state.0.drift = reach;
        } else {
            // Moving the bounds, unlike drift, lets huge updates cancel.
            for zone in zones.of(range.start)..zones.of(range.end - 1) + 1 {
                let span = zones.span(zone, self.len);
                let old = self.bounds(zone).unwrap_or(Bounds::unknown());
                self.observe(span.clone(), old.after(&span, &range, terms).0);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::Progression;
    use crate::storage::{Words, view_mut};

    const LEN: usize = 40_000;

    /// Zeros, but for the largest value at each of `hot`.
    fn zeros(hot: &[usize]) -> Box<Progression<i32, LEN>> {
        let mut array = Box::new(Progression::new());
        array.load((0..LEN).map(|index| if hot.contains(&index) { i32::MAX } else { 0 })).unwrap();
        array
    }

    #[test]
    fn ordinary_updates_take_next_to_no_audits() {
        let audits = |hot: &[usize], size: i32| {
            let mut array = zeros(hot);
            let takes_audit = |&sign: &i32| {
                let before = array.state.0.stalest;
                array.add(1000..39_000, sign * size, 0).unwrap();
                array.state.0.stalest != before
            };
            [1, -1].repeat(5000).into_iter().filter(takes_audit).count()
        };
        assert_eq!([audits(&[], 100), audits(&[5], 100), audits(&[LEN - 1], 100)], [0; 3]);
        // The allowance is 2^23, or 83 of these.
        assert_eq!([audits(&[], 100_000), audits(&[5], 100_000)], [10_000 / 83; 2]);
    }

    #[test]
    fn audits_read_few_elements() {
        for (hot, size) in [(&[][..], 2_000_000_000), (&[0, LEN - 1], 100)] {
            let mut array = zeros(hot);
            // A history of many times the type's range, after which zone 0 is the stalest.
            let mut signs = [1, -1].into_iter().cycle();
            for (count, sign) in (1..).zip(&mut signs) {
                array.add(1..LEN - 1, sign * 8_000_000, sign).unwrap();
                if count > 3000 && count % 2 == 0 && array.state.0.stalest == 0 {
                    break;
                }
            }
            // An audit that read this element would find that it overflows.
            view_mut::<i32>(array.storage.words_mut(), 0)[30_000] = i32::MAX;
            for sign in signs.take(40) {
                assert_eq!(array.add(1..LEN - 1, sign * size / 2, sign), Ok(()));
            }
        }
    }
}
