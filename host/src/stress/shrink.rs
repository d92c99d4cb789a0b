//! Makes a failing case smaller, one edit at a time: fewer operations first, then fewer elements,
//! then simpler numbers.

use std::mem::discriminant;
use std::ops::Range;

use crate::statement::{Case, Parts, Span, Statement};

/// A case of up to this many operations can be read, so it is not worth a longer array.
const READABLE: usize = 24;
/// Until quicker edits have had their turn, a list is cut into at most so many pieces.
const COARSE: usize = 32;
/// Elements are never tried in more pieces, nor one by one if there are more.
const FINE: usize = 128;

/// Says whether a case is valid and still fails. An error ends the shrinking.
type Test<'a, S, E> = dyn FnMut(&Case<S>) -> Result<bool, E> + 'a;

/// Offers `test` ever smaller cases, until no edit of the last one that it took will do.
pub fn shrink<S: Statement, E>(
    case: Case<S>,
    wrong_query: Option<usize>,
    test: &mut Test<'_, S, E>,
) -> Result<(), E> {
    let mut shrinker = Shrinker { case, test };
    if let Some(index) = wrong_query {
        shrinker.attempt(|case| case.operations.truncate(index + 1))?;
    }
    loop {
        let before = shrinker.case.clone();
        shrinker.attempt(drop_other_queries)?;
        shrinker.remove_operations(COARSE)?;
        while shrinker.halve_by_enlarging()? {
            shrinker.remove_operations(COARSE)?;
        }
        shrinker.remove_elements(COARSE)?;
        shrinker.remove_operations(usize::MAX)?;
        shrinker.merge_updates()?;
        shrinker.remove_elements(FINE)?;
        shrinker.simplify_elements()?;
        shrinker.simplify_operations()?;
        if shrinker.case == before {
            return Ok(());
        }
    }
}

struct Shrinker<'a, 'b, S: Statement, E> {
    case: Case<S>,
    test: &'a mut Test<'b, S, E>,
}

impl<S: Statement, E> Shrinker<'_, '_, S, E> {
    /// Keeps `edit` if the case still fails with it, once the last query has followed or as it is.
    fn attempt(&mut self, edit: impl FnOnce(&mut Case<S>)) -> Result<bool, E> {
        let mut edited = self.case.clone();
        edit(&mut edited);
        if edited.elements.len() == self.case.elements.len() {
            let mut followed = edited.clone();
            S::follow(&self.case, &mut followed);
            if followed != edited && self.offer(followed)? {
                return Ok(true);
            }
        }
        self.offer(edited)
    }

    fn offer(&mut self, case: Case<S>) -> Result<bool, E> {
        let is_kept = case != self.case && (self.test)(&case)?;
        if is_kept {
            self.case = case;
        }
        Ok(is_kept)
    }

    /// Keeps the first of `numbers` with which the case still fails, once it is `put` there.
    fn first_of(
        &mut self,
        numbers: impl Iterator<Item = i64>,
        put: impl Fn(&mut Case<S>, i64),
    ) -> Result<(), E> {
        for number in numbers {
            if self.attempt(|case| put(case, number))? {
                break;
            }
        }
        Ok(())
    }

    fn remove_operations(&mut self, most_pieces: usize) -> Result<(), E> {
        let remove = |case: &mut Case<S>, run| drop(case.operations.drain(run));
        // The last one goes alone, if at all, since it is the query that shows a wrong answer.
        self.attempt(|case| drop(case.operations.pop()))?;
        self.remove_runs(most_pieces, |case| case.operations.len() - 1, remove)
    }

    fn remove_elements(&mut self, most_pieces: usize) -> Result<(), E> {
        self.remove_runs(most_pieces, |case| case.elements.len(), remove_elements)
    }

    /// Tries to remove all, then each half, then each quarter, and so on, from the back.
    fn remove_runs(
        &mut self,
        most_pieces: usize,
        len: fn(&Case<S>) -> usize,
        remove: fn(&mut Case<S>, Range<usize>),
    ) -> Result<(), E> {
        let mut width = len(&self.case).next_power_of_two();
        while width > 0 && len(&self.case) / width <= most_pieces {
            for start in (0..len(&self.case)).step_by(width).rev() {
                self.attempt(|case| remove(case, start..len(case).min(start + width)))?;
            }
            width /= 2;
        }
        Ok(())
    }

    /// Tries to do with half the operations, by making each do more: on the same array if it can.
    fn halve_by_enlarging(&mut self) -> Result<bool, E> {
        if self.case.operations.len() <= READABLE {
            return Ok(false);
        }
        let len = self.case.elements.len();
        for (len, widens) in [(len, false), (len, true), (S::MAX_LEN, true), (S::MAX_LEN, false)] {
            let edit = |case: &mut Case<S>| {
                let first = (case.operations.len() - 1) % 2;
                case.operations = case.operations.drain(first..).step_by(2).collect();
                case.operations.iter_mut().for_each(enlarge);
                stretch(case, len);
                if widens {
                    widen(case);
                }
            };
            if self.attempt(edit)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries to have each update do the work of a neighbour, which then goes.
    fn merge_updates(&mut self) -> Result<(), E> {
        for second in (1..self.case.operations.len()).rev() {
            for (kept, gone) in [(second - 1, second), (second, second - 1)] {
                let mut merged = self.case.operations[kept].clone();
                absorb(&mut merged, self.case.operations[gone].clone());
                let is_new = merged != self.case.operations[kept];
                let edit = |case: &mut Case<S>| {
                    case.operations[kept] = merged;
                    case.operations.remove(gone);
                };
                if is_new && self.attempt(edit)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn simplify_elements(&mut self) -> Result<(), E> {
        let len = self.case.elements.len();
        let each = (0..len).map(|index| index..index + 1).filter(|_| len <= FINE);
        let simplest = *S::CHOICES.start().max(&0);
        for run in std::iter::once(0..len).chain(each) {
            let largest = self.case.elements[run.clone()].iter().map(|element| element.abs()).max();
            let simple = (simplest..=*S::CHOICES.end()).take(6).map(S::element);
            let simpler = simple.filter(|&element| Some(element) < largest);
            self.first_of(simpler, |case, element| case.elements[run.clone()].fill(element))?;
        }
        Ok(())
    }

    fn simplify_operations(&mut self) -> Result<(), E> {
        for index in 0..self.case.operations.len() {
            let numbers = self.case.operations[index].parts().numbers;
            let sizes: Vec<_> = numbers.iter().map(|number| number.get().abs()).collect();
            for (field, size) in sizes.into_iter().enumerate() {
                self.first_of(0..size.min(4), |case, simpler| {
                    case.operations[index].parts().numbers[field].set(simpler);
                })?;
            }
        }
        Ok(())
    }
}

/// Makes an update do as much as the statement allows, in the direction of its last number.
fn enlarge<S: Statement>(operation: &mut S) {
    if let Parts { is_query: false, numbers, .. } = operation.parts() {
        let falls = numbers.last().is_some_and(|number| number.get() < 0);
        let most = if falls { *S::AMOUNTS.start() } else { *S::AMOUNTS.end() };
        numbers.into_iter().for_each(|number| number.set(most));
    }
}

/// Makes an update do the work of another of its sort too, on its own range, as far as it may.
fn absorb<S: Statement>(operation: &mut S, mut other: S) {
    if discriminant(operation) == discriminant(&other) && !other.is_query() {
        for (number, more) in operation.parts().numbers.into_iter().zip(other.parts().numbers) {
            number.set((number.get() + more.get()).clamp(*S::AMOUNTS.start(), *S::AMOUNTS.end()));
        }
    }
}

fn drop_other_queries<S: Statement>(case: &mut Case<S>) {
    let last = case.operations.pop();
    case.operations.retain(|operation| !operation.is_query());
    case.operations.extend(last);
}

/// Removes the elements at `run`. Operations keep to the elements that remain, or go if none does.
fn remove_elements<S: Statement>(case: &mut Case<S>, run: Range<usize>) {
    case.elements.drain(run.clone());
    let moved = |index: usize| index - (index.clamp(run.start, run.end) - run.start);
    case.operations.retain_mut(|operation| match operation.parts().span {
        Span::Range(range) => {
            *range = moved(range.start)..moved(range.end);
            range.start < range.end
        }
        Span::Index(index) => !run.contains(&std::mem::replace(index, moved(*index))),
    });
}

/// Repeats each element until there are `len`. Operations keep to the copies of their elements.
fn stretch<S: Statement>(case: &mut Case<S>, len: usize) {
    let old_len = case.elements.len() as u64;
    let first_copy = |index: usize| (index as u64 * len as u64).div_ceil(old_len) as usize;
    let original = |copy: usize| case.elements[(copy as u64 * old_len / len as u64) as usize];
    case.elements = (0..len).map(original).collect();
    for operation in &mut case.operations {
        match operation.parts().span {
            Span::Range(range) => *range = first_copy(range.start)..first_copy(range.end),
            Span::Index(index) => *index = first_copy(*index),
        }
    }
}

/// Spreads each range over the whole array, and moves each index to its end.
fn widen<S: Statement>(case: &mut Case<S>) {
    let len = case.elements.len();
    for operation in &mut case.operations {
        match operation.parts().span {
            Span::Range(range) => *range = 0..len,
            Span::Index(index) => *index = len - 1,
        }
    }
}
