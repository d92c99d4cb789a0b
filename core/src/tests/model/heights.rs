//! Heights are a plain array.

use std::ops::RangeBounds;

use rangekit_core::{Element, Error, HeightsKind};

use super::dice::Dice;
use super::{Cell, Subject, resolve};

impl<T: Element + TryFrom<i128> + Into<i128>> Cell<HeightsKind<T>> for T {
    fn element(dice: &mut Dice) -> T {
        dice.element()
    }

    fn new(element: T) -> Result<T, Error> {
        Ok(element)
    }

    fn shown(&self) -> T {
        *self
    }

    fn operate(subject: &mut Subject<HeightsKind<T>>, model: &mut [T], dice: &mut Dice) {
        let range = dice.range(model.len());
        let count = |wanted: &dyn Fn(&T) -> bool| {
            resolve(range, model.len())
                .map(|range| model[range].iter().filter(|value| wanted(value)).count())
        };
        let near = threshold(model, dice);
        match dice.below(64) {
            0 => {
                // Enough counts that sorting pays.
                let expected = model.iter().filter(|&&value| value >= near).count();
                for _ in 0..(16_000 / (1 + model.len() / 1024)).min(4 * model.len()) {
                    assert_eq!(subject.count_at_least(.., near), Ok(expected));
                    subject.optimize();
                }
            }
            1..24 => {
                assert_eq!(subject.count_at_least(range, near), count(&|&value| value >= near))
            }
            24..32 => {
                let other = threshold(model, dice);
                let values = (dice.bound(near), dice.bound(other));
                assert_eq!(
                    subject.count_within(range, values),
                    count(&|value| values.contains(value))
                );
            }
            _ => {
                let amount = dice.amount::<T>() >> [0, 0, 4, 12][dice.below(4)];
                assert_eq!(subject.add(range, amount), super::add(model, range, |_| amount.into()));
            }
        }
    }
}

/// An element, one of its neighbours, or anything.
fn threshold<T: Element>(model: &[T], dice: &mut Dice) -> T {
    match model.get(dice.index(model.len())) {
        Some(element) => element.plus(T::wrap(dice.below(3) as u64)).minus(T::one()),
        None => dice.amount(),
    }
}
