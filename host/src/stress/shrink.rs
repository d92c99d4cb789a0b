//! Makes a failing case smaller, one edit at a time.

use std::ops::Range;

use crate::{Case, Limits, Task};

/// Says whether a case is valid and still fails. An error ends the shrinking.
type Test<'a, E> = dyn FnMut(&Case) -> Result<bool, E> + 'a;

/// Offers `test` ever smaller cases, until no edit of the last one that it took will do.
pub fn shrink<E>(case: Case, test: &mut Test<'_, E>) -> Result<(), E> {
    let mut shrinker = Shrinker { case, test, edits: 0 };
    loop {
        let edits = shrinker.edits;
        shrinker.remove_runs(
            |case| case.operations.len(),
            |case, run| drop(case.operations.drain(run)),
        )?;
        shrinker.remove_runs(|case| case.elements.len(), remove_elements)?;
        shrinker.simplify_numbers()?;
        if shrinker.edits == edits {
            return Ok(());
        }
    }
}

struct Shrinker<'a, 'b, E> {
    case: Case,
    test: &'a mut Test<'b, E>,
    edits: usize,
}

impl<E> Shrinker<'_, '_, E> {
    /// Keeps `edit` if the case still fails with it.
    fn attempt(&mut self, edit: impl FnOnce(&mut Case)) -> Result<bool, E> {
        let mut candidate = self.case.clone();
        edit(&mut candidate);
        let kept = (self.test)(&candidate)?;
        if kept {
            self.case = candidate;
            self.edits += 1;
        }
        Ok(kept)
    }

    /// Tries to remove each half, then each quarter, and so on, from the back.
    fn remove_runs(
        &mut self,
        len: fn(&Case) -> usize,
        remove: fn(&mut Case, Range<usize>),
    ) -> Result<(), E> {
        let mut width = len(&self.case);
        while width > 1 {
            width = width.div_ceil(2);
            for start in (0..len(&self.case)).step_by(width).rev() {
                self.attempt(|case| remove(case, start..len(case).min(start + width)))?;
            }
        }
        Ok(())
    }

    fn simplify_numbers(&mut self) -> Result<(), E> {
        let task = self.case.task;
        let elements =
            if task == Task::Polygons { Limits::of(task).fibonacci() } else { vec![0, 1] };
        for index in 0..self.case.operations.len() {
            let operation = self.case.operations[index];
            let numbers =
                operation.into_iter().enumerate().take(1 + task.form(&operation).fields.len());
            for (field, number) in numbers.skip(1 + task.positions(&operation)) {
                self.simplify(number, &[0, 1, 2, 3], |case, number| {
                    case.operations[index][field] = number
                })?;
            }
        }
        // All at once first: a long array has too many to try one by one.
        let largest = self.case.elements.iter().map(|element| element.abs()).max().unwrap_or(0);
        self.simplify(largest, &elements, |case, number| case.elements.fill(number))?;
        for index in 0..self.case.elements.len() {
            self.simplify(self.case.elements[index], &elements, |case, number| {
                case.elements[index] = number
            })?;
        }
        Ok(())
    }

    /// Replaces `number` with the first of `simple` that is smaller and keeps the failure.
    fn simplify(
        &mut self,
        number: i64,
        simple: &[i64],
        put: impl Fn(&mut Case, i64),
    ) -> Result<(), E> {
        for &simpler in simple.iter().take(6).filter(|&&simpler| simpler < number.abs()) {
            if self.attempt(|case| put(case, simpler))? {
                break;
            }
        }
        Ok(())
    }
}

/// Removes the elements at `run`. Operations keep to the elements that remain, or go if none does.
fn remove_elements(case: &mut Case, run: Range<usize>) {
    let (task, start, end) = (case.task, run.start as i64, run.end as i64);
    let kept_up_to = |position: i64| position - (position.clamp(start, end) - start);
    case.elements.drain(run);
    case.operations.retain_mut(|operation| {
        let last = task.positions(operation);
        let (left, right) = (kept_up_to(operation[1] - 1) + 1, kept_up_to(operation[last]));
        (operation[1], operation[last]) = (left, right);
        left <= right
    });
}
