//! An input as numbers, and as text.

use std::io::{self, Write};

use embedded_io_adapters::std::FromStd;
use rangekit_core::text::{Operation, PrintError, Printer};

use super::Statement;

/// A whole input in memory.
#[derive(Clone, PartialEq)]
pub struct Case<S> {
    pub elements: Vec<i64>,
    pub operations: Vec<S>,
}

impl<S: Statement> Case<S> {
    pub fn text(&self, letters: bool) -> Vec<u8> {
        let mut text = Vec::new();
        let elements = self.elements.iter().copied();
        Writer::start(&mut text, elements, self.operations.len() as u64)
            .finish(self.operations.iter().cloned(), letters)
            .expect("a vector takes every write");
        text
    }

    /// The index of the operation that gives the answer at `index`.
    pub fn query(&self, index: usize) -> Option<usize> {
        (0..self.operations.len()).filter(|&at| self.operations[at].is_query()).nth(index)
    }

    pub fn size(&self) -> String {
        format!("N = {}, Q = {}", self.elements.len(), self.operations.len())
    }
}

/// Writes an input in two steps, since the operations may be drawn from the array.
pub struct Writer<'a>(Printer<FromStd<&'a mut dyn Write>>);

impl<'a> Writer<'a> {
    /// Writes the header and the array.
    pub fn start(
        output: &'a mut dyn Write,
        elements: impl ExactSizeIterator<Item = i64>,
        operations: u64,
    ) -> Self {
        let mut printer = Printer::new(FromStd::new(output));
        let len = elements.len();
        printer.number(len as i64, b' ');
        printer.number(operations as i64, b'\n');
        for (position, element) in (1..).zip(elements) {
            printer.number(element, if position < len { b' ' } else { b'\n' });
        }
        Self(printer)
    }

    /// Writes the operations. With `letters`, those that have one are written with it.
    pub fn finish(
        mut self,
        operations: impl Iterator<Item = impl Operation>,
        letters: bool,
    ) -> io::Result<()> {
        for operation in operations {
            self.0.operation(&operation, letters);
            if self.0.has_failed() {
                break;
            }
        }
        self.0.flush().map_err(|error| match error {
            PrintError::Write(error) => error,
            PrintError::WriteZero => io::ErrorKind::WriteZero.into(),
        })
    }
}
