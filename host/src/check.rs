//! Holds an input to its statement's limits.

use std::io;

use rangekit_core::text::{Problem, Record, Rejection, Rule, Syntax};

use crate::{Failure, Input, Limits, Task};

/// Fails with the first breach of the statement's limits in `input`.
pub fn check(task: Task, input: Input<'_>) -> Result<(), Failure> {
    let limits = Limits::of(task);
    let mut statement =
        Statement { task, fibonacci: limits.fibonacci(), limits, elements: Vec::new() };
    input.feed(&mut statement, &mut io::sink())
}

/// A problem that only looks at its numbers.
struct Statement {
    task: Task,
    limits: Limits,
    fibonacci: Vec<i64>,
    elements: Vec<i64>,
}

impl Problem for Statement {
    fn syntax(&self) -> &'static Syntax {
        self.task.syntax()
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        header.between(0, 1, self.limits.len)?;
        header.between(1, 1, self.limits.operations).map(drop)
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        let (min, max) = self.limits.elements.clone().into_inner();
        for (field, element) in elements.iter().enumerate() {
            if !self.limits.elements.contains(element) {
                return Err(Rejection { field, rule: Rule::Between { min, max } });
            } else if self.task == Task::Polygons && !self.fibonacci.contains(element) {
                return Err(Rejection { field, rule: Rule::Other("must be a Fibonacci number") });
            }
        }
        self.elements.extend(elements);
        Ok(())
    }

    fn apply(&mut self, code: usize, operation: Record) -> Result<Option<i64>, Rejection> {
        let len = self.elements.len();
        let first = operation.index(1, len)?;
        for (field, name) in (1..).zip(self.syntax().forms[code - 1].fields).skip(1) {
            let allowed = match name {
                b'R' => operation.range(len).map(|_| 1..=len as i64)?,
                b'Y' => 1..=self.elements[first],
                b'C' => self.limits.thresholds.clone(),
                _ => self.limits.amounts.clone(),
            };
            operation.between(field, *allowed.start(), *allowed.end())?;
        }
        Ok(None)
    }
}
