//! Heights are a plain array.

use std::ops::RangeBounds;

use rangekit_core::{Element, Error, HeightsKind};

use super::dice::Dice;
use super::{Cell, Subject, resolve};

impl<T: Element<Sum: Into<i128>> + TryFrom<i128> + Into<i128>> Cell<HeightsKind<T>> for T {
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
                for _ in 0..(8000 / (1 + model.len() / 256)).min(4 * model.len()) {
                    assert_eq!(subject.count_at_least(.., near), Ok(expected));
                    subject.optimize();
                }
            }
            1..24 => {
                assert_eq!(subject.count_at_least(range, near), count(&|&value| value >= near))
            }
            32..40 => {
                let mut part = resolve(range, model.len()).map(|range| model[range].to_vec());
                let start = resolve(range, model.len()).map_or(0, |range| range.start);
                let values = part.as_ref().map(|part| part.iter().copied()).map_err(|error| *error);
                assert_eq!(subject.min(range), values.clone().map(Iterator::min));
                assert_eq!(subject.max(range), values.clone().map(Iterator::max));
                let sum = values.clone().map(|values| values.map(Into::<i128>::into).sum());
                assert_eq!(subject.sum(range).map(Into::<i128>::into), sum);
                let first = values.map(|mut values| values.position(|value| value >= near));
                assert_eq!(subject.first_at_least(range, near), first.map(|at| Some(start + at?)));

                let n = dice.index(part.as_ref().map_or(0, Vec::len));
                let nth =
                    |part: &mut Vec<T>| (n < part.len()).then(|| *part.select_nth_unstable(n).1);
                assert_eq!(
                    subject.nth_smallest(range, n),
                    part.as_mut().map(nth).map_err(|error| *error)
                );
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
        Some(element) => {
            [*element, element.saturating_add(T::one()), element.saturating_sub(T::one())]
                [dice.below(3)]
        }
        None => dice.amount(),
    }
}
