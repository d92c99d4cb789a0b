//! A progression is a plain array.

use rangekit_core::{Element, Error, ProgressionKind};

use super::dice::Dice;
use super::{Cell, Subject};

impl<T: Element + TryFrom<i128> + Into<i128>> Cell<ProgressionKind<T>> for T {
    fn element(dice: &mut Dice) -> T {
        dice.element()
    }

    fn new(element: T) -> Result<T, Error> {
        Ok(element)
    }

    fn shown(&self) -> T {
        *self
    }

    fn operate(subject: &mut Subject<ProgressionKind<T>>, model: &mut [T], dice: &mut Dice) {
        let (range, first) = (dice.range(model.len()), dice.amount::<T>());
        let step = dice.amount::<T>() >> dice.below(16);
        let wide = Into::<i128>::into;
        assert_eq!(
            subject.add(range, first, step),
            super::add(model, range, |n| wide(first) + n * wide(step))
        );
    }
}
