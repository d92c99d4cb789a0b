//! The statement's limits on the numbers of an input.

use std::io;

use rangekit_core::text::{Outcome, Problem, Record, Rejection, Syntax};

use crate::solve::SizedByHeader;
use crate::statement::Statement;
use crate::{Failure, Input};

/// Fails with the first breach of the limits in `input`.
pub fn within_limits<S: Statement>(input: Input<'_>) -> Result<(), Failure> {
    let home = &mut None;
    input.feed(&mut Limited::<S> { solver: SizedByHeader::new(home), len: 0 }, &mut io::sink())
}

/// The limits in front of the solver, which knows the rules that depend on the array.
struct Limited<'a, S: Statement> {
    solver: SizedByHeader<'a, S::Kind>,
    len: usize,
}

impl<S: Statement> Problem for Limited<'_, S> {
    fn syntax(&self) -> &'static Syntax {
        self.solver.syntax()
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        self.len = header.between(0, 1, S::MAX_LEN as i64)? as usize;
        header.between(1, 1, S::MAX_OPERATIONS as i64)?;
        self.solver.begin(header)
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        for (field, &element) in elements.iter().enumerate() {
            S::admit(element).map_err(|rule| Rejection { field, rule })?;
        }
        self.solver.extend(elements)
    }

    fn apply(&mut self, code: usize, record: Record) -> Outcome {
        let names = self.syntax().forms[code - 1].fields;
        let breach = (1..).zip(names).find_map(|(field, name)| {
            let (_, limits) = S::FIELDS.iter().find(|(limited, _)| limited == name)?;
            record.between(field, *limits.start(), *limits.end()).err()
        });
        match (breach, S::parse(code, record, self.len)) {
            (Some(breach), Err(earlier)) if earlier.field < breach.field => Err(earlier),
            (Some(breach), _) => Err(breach),
            (None, _) => self.solver.apply(code, record),
        }
    }
}
