//! Naive models of the structures, and a driver that holds a structure to its model.
//!
//! Every choice comes from a string of bytes, so seeded tests and the fuzzer share this module.

pub mod dice;
pub mod heights;
pub mod polygons;
pub mod progression;
pub mod text;

use std::ops::{Bound, Range};

use dice::Dice;
use rangekit_core::{Array, Buffer, Error, Kind};

pub type Subject<K> = Array<K, Buffer<K, Vec<u64>>>;
pub type Bounds<T> = (Bound<T>, Bound<T>);

/// What the model keeps for one element of a structure of kind `K`.
pub trait Cell<K: Kind>: Sized {
    fn element(dice: &mut Dice) -> K::Element;
    fn new(element: K::Element) -> Result<Self, Error>;
    fn shown(&self) -> K::Element;
    /// Does one of the kind's own calls on both, and compares.
    fn operate(subject: &mut Subject<K>, model: &mut [Self], dice: &mut Dice);
}

/// Runs the calls that `script` chooses on a structure of `capacity` elements and on its model.
pub fn check<K: Kind<Element: PartialEq>, C: Cell<K>>(capacity: usize, script: &[u8]) {
    let dice = &mut Dice::new(script);
    let garbage = dice
        .side_dice(|dice| (0..Subject::<K>::buffer_len(capacity)).map(|_| dice.bits()).collect());
    let mut subject = Subject::<K>::with_buffer(garbage, capacity).unwrap();
    let mut model = load::<K, C>(&mut subject, capacity, dice);

    while !dice.is_spent() {
        match dice.below(256) {
            0 => {
                let len = dice.index(capacity + 1).min(capacity + 1);
                model = load::<K, C>(&mut subject, len, dice);
            }
            1 => subject = subject.clone(),
            2..8 => assert_same(&subject, &model),
            8..24 => {
                let element = C::element(dice);
                let cell = if model.len() < capacity { C::new(element) } else { Err(Error::Full) };
                assert_eq!(subject.push(element), cell.map(|cell| model.push(cell)));
            }
            24..36 => {
                let (index, element) = (dice.index(model.len()), C::element(dice));
                let slot = model.get_mut(index).ok_or(Error::OutOfBounds);
                assert_eq!(
                    subject.set(index, element),
                    slot.and_then(|slot| C::new(element).map(|cell| *slot = cell))
                );
            }
            36..48 => {
                let index = dice.index(model.len());
                assert_eq!(
                    subject.get(index),
                    model.get(index).map(C::shown).ok_or(Error::OutOfBounds)
                );
            }
            48 => {
                let len = model.len().saturating_sub(dice.index(model.len()) >> dice.below(12));
                subject.truncate(len);
                model.truncate(len);
            }
            49..52 => assert_eq!(subject.pop(), model.pop().as_ref().map(C::shown)),
            52..54 => {
                let len = dice.index(capacity);
                let element = C::element(dice);
                let expected = match C::new(element) {
                    _ if len > capacity => Err(Error::Full),
                    Err(error) if len > model.len() => Err(error),
                    _ => {
                        model.resize_with(len, || C::new(element).unwrap());
                        Ok(())
                    }
                };
                assert_eq!(subject.resize(len, element), expected);
            }
            _ => C::operate(&mut subject, &mut model, dice),
        }
    }
    assert_same(&subject, &model);
}

fn load<K: Kind, C: Cell<K>>(subject: &mut Subject<K>, len: usize, dice: &mut Dice) -> Vec<C> {
    let valid = |dice: &mut Dice| {
        std::iter::repeat_with(|| C::element(dice)).find(|&element| C::new(element).is_ok())
    };
    let elements: Vec<_> = dice.side_dice(|dice| (0..len).filter_map(|_| valid(dice)).collect());
    let fits = len <= subject.capacity();
    assert_eq!(
        subject.load(elements.iter().copied()),
        if fits { Ok(()) } else { Err(Error::Full) }
    );
    elements.into_iter().filter(|_| fits).flat_map(C::new).collect()
}

fn assert_same<K: Kind<Element: PartialEq>, C: Cell<K>>(subject: &Subject<K>, model: &[C]) {
    assert_eq!((subject.len(), subject.is_empty()), (model.len(), model.is_empty()));
    let difference = subject.iter().zip(model).position(|(element, cell)| element != cell.shown());
    assert_eq!(difference, None, "of {} elements", model.len());
    assert!(subject.iter().rev().take(20).eq(model.iter().rev().take(20).map(C::shown)));
}

/// What `bounds` means in a slice of `len` elements, as the standard library sees it.
pub fn resolve(bounds: Bounds<usize>, len: usize) -> Result<Range<usize>, Error> {
    let units = vec![(); len];
    let count = units.get(bounds).ok_or(Error::OutOfBounds)?.len();
    let start = len - units[(bounds.0, Bound::Unbounded)].len();
    Ok(start..start + count)
}

/// Adds term `n` to the `n`th cell of `bounds`, unless some sum would not fit `T`.
pub fn add<T: TryFrom<i128> + Into<i128> + Copy>(
    model: &mut [T],
    bounds: Bounds<usize>,
    term: impl Fn(i128) -> i128,
) -> Result<(), Error> {
    let range = resolve(bounds, model.len())?;
    let sums =
        (0..).zip(&model[range.clone()]).map(|(n, &value)| T::try_from(value.into() + term(n)));
    let sums = sums.collect::<Result<Vec<_>, _>>().or(Err(Error::Overflow))?;
    model[range].copy_from_slice(&sums);
    Ok(())
}
