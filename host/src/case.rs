//! An input as numbers, and as text.

use std::io::{self, Write};

use crate::Task;

/// The code of an operation, then its fields. Any left over are 0.
pub type Operation = [i64; 5];

/// A whole input in memory.
#[derive(Clone, Debug)]
pub struct Case {
    /// The problem that it is for.
    pub task: Task,
    /// The starting array.
    pub elements: Vec<i64>,
    /// The operations, with positions from 1.
    pub operations: Vec<Operation>,
}

impl Case {
    /// The input as text. With `letters`, operations that have a letter are written with it.
    pub fn text(&self, letters: bool) -> Vec<u8> {
        let mut text = Vec::new();
        write_start(&mut text, self.elements.iter().copied(), self.operations.len() as u64)
            .and_then(|()| {
                self.operations
                    .iter()
                    .try_for_each(|op| write_operation(&mut text, self.task, op, letters))
            })
            .expect("a vector takes every write");
        text
    }
}

/// Writes the header and the array.
pub fn write_start(
    output: &mut impl Write,
    elements: impl ExactSizeIterator<Item = i64>,
    operations: u64,
) -> io::Result<()> {
    let len = elements.len();
    writeln!(output, "{len} {operations}")?;
    (1..).zip(elements).try_for_each(|(position, element)| {
        write!(output, "{element}{}", if position < len { ' ' } else { '\n' })
    })
}

pub fn write_operation(
    output: &mut impl Write,
    task: Task,
    operation: &Operation,
    letters: bool,
) -> io::Result<()> {
    let form = task.form(operation);
    match form.letter {
        Some(letter) if letters => output.write_all(&[letter])?,
        _ => write!(output, "{}", operation[0])?,
    }
    operation[1..=form.fields.len()].iter().try_for_each(|number| write!(output, " {number}"))?;
    writeln!(output)
}
