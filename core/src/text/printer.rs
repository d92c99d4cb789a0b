//! Numbers to text, through a buffer.

use core::fmt;

use embedded_io::{Error, ErrorKind, Write};
use heapless::Vec;

use super::Operation;
use super::kernel::{self, PRINT_ROOM};
use crate::invariant::{Certain, InBounds};
use crate::sizes::{BATCH, PRINTED};

/// Writes numbers and operations as text, through a buffer of its own.
///
/// Writes may be short, and are tried again if they are interrupted. A failure waits for the next
/// [`flush`](Self::flush), and nothing is written in between.
///
/// ```
/// use rangekit_core::text::{HeightsOperation, Printer};
///
/// let mut text = [0; 11];
/// let mut printer = Printer::new(&mut text[..]);
/// printer.number(-7, b'\n');
/// printer.operation(&HeightsOperation::Add { range: 0..3, amount: 5 }, true);
/// printer.flush().unwrap();
/// assert_eq!(&text, b"-7\nM 1 3 5\n");
/// ```
pub struct Printer<W: Write> {
    output: W,
    is_unflushed: bool,
    failure: Option<PrintError<W::Error>>,
    /// What is not yet text: numbers, and the byte after each.
    numbers: Vec<i64, BATCH>,
    ends: [u8; BATCH],
    /// What is not yet written.
    pending: Vec<u8, PRINTED>,
}

/// Why a [`Printer`] failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum PrintError<E> {
    /// The writer failed.
    Write(E),
    /// The writer took no bytes.
    WriteZero,
}

impl<W: Write> Printer<W> {
    /// A printer to `output`. Dropping it writes nothing, so finish with [`flush`](Self::flush).
    #[inline(always)]
    pub const fn new(output: W) -> Self {
        Self {
            output,
            is_unflushed: false,
            failure: None,
            numbers: Vec::new(),
            ends: [0; BATCH],
            pending: Vec::new(),
        }
    }

    /// Prints `number`, and then the byte `end`.
    #[inline(always)]
    pub fn number(&mut self, number: i64, end: u8) {
        *self.ends.at_mut(self.numbers.len()) = end;
        self.numbers.push(number).ok().certain();
        if self.numbers.is_full() {
            self.format();
        }
    }

    /// Prints `operation` as a line. With `letters`, it starts with its letter if it has one.
    pub fn operation<O: Operation>(&mut self, operation: &O, letters: bool) {
        let numbers = operation.emit();
        let letter = O::SYNTAX.form(*numbers.at(0)).and_then(|form| form.letter);
        for (field, &number) in numbers.iter().enumerate() {
            let end = if field + 1 < numbers.len() { b' ' } else { b'\n' };
            match letter.filter(|_| field == 0 && letters) {
                Some(letter) => {
                    self.format();
                    self.pending.extend_from_slice(&[letter, end]).ok().certain();
                }
                None => self.number(number, end),
            }
        }
    }

    /// Whether the next [`flush`](Self::flush) is sure to fail.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes and flushes all that has been printed.
    ///
    /// # Errors
    ///
    /// The first failure since the last flush.
    pub fn flush(&mut self) -> Result<(), PrintError<W::Error>> {
        self.format();
        self.write_pending();
        self.failure.take().map_or(Ok(()), Err)?;
        if core::mem::take(&mut self.is_unflushed) {
            retry(|| self.output.flush()).map_err(PrintError::Write)?;
        }
        Ok(())
    }

    /// Turns the numbers into text, and leaves room for a letter and another batch.
    #[inline(never)]
    fn format(&mut self) {
        kernel::print(&self.numbers, &self.ends, &mut self.pending);
        self.numbers.clear();
        if self.pending.len() + 2 + BATCH * PRINT_ROOM > PRINTED {
            self.write_pending();
        }
    }

    fn write_pending(&mut self) {
        let mut rest = self.pending.as_slice();
        // Not `write_all`, which panics on a write of no bytes and gives up when interrupted.
        while !rest.is_empty() && self.failure.is_none() {
            self.is_unflushed = true;
            match retry(|| self.output.write(rest)) {
                Ok(0) => self.failure = Some(PrintError::WriteZero),
                Ok(count) => rest = rest.at(count..),
                Err(error) => self.failure = Some(PrintError::Write(error)),
            }
        }
        self.pending.clear();
    }
}

pub fn retry<T, E: Error>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

impl<W: Write> fmt::Debug for Printer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("failure", &self.failure).finish_non_exhaustive()
    }
}

impl<E: fmt::Display> fmt::Display for PrintError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Write(error) => error.fmt(f),
            Self::WriteZero => f.write_str("the output takes no more"),
        }
    }
}

impl<E: core::error::Error> core::error::Error for PrintError<E> {}
