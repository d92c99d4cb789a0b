//! A parser between an `embedded-io` reader and writer.

use core::fmt;

use embedded_io::{Read, Write};

use super::grammar::Halt;
use super::printer::retry;
use super::{InputError, Parser, PrintError, Printer, Problem, Syntax};
use crate::invariant::InBounds;

/// Solves a problem from a reader, and writes each answer on a line of its own.
///
/// ```
/// use rangekit_core::Heights;
/// use rangekit_core::text::{Runner, Until};
///
/// let input = "3 2\n10 20 30\nM 2 3 5\nA 1 3 25\n".as_bytes();
/// let mut output = [0; 2];
/// let mut heights = Heights::<i32, 8>::new();
/// let (mut runner, mut buffer) = (Runner::new(), [0; 16]);
/// runner.run(&mut heights, input, &mut output[..], &mut buffer, Until::EndOfInput).unwrap();
/// assert_eq!(&output, b"2\n");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Runner {
    parser: Parser,
}

/// When a [`Runner`] stops reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Until {
    /// At the end of input, so that anything after the last operation is reported.
    EndOfInput,
    /// After the last operation, as suits a terminal or a stream of inputs. It never asks for more
    /// bytes than the input must still have, so the next run starts where this one ends. After an
    /// error, though, the rest of the bad input is still to come, and must be thrown away.
    LastOperation,
}

/// Why a [`Runner`] failed. `R` and `W` are the errors of its reader and its writer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RunError<R, W> {
    /// The input is bad. The answers before the fault have been written.
    Input(InputError),
    /// The reader failed. The answers so far have been written.
    Read(R),
    /// The writer failed.
    Write(W),
    /// The writer took no bytes.
    WriteZero,
    /// The buffer to read into is empty.
    EmptyBuffer,
}

impl Runner {
    /// A runner. A static that holds one costs no flash.
    pub const fn new() -> Self {
        Self { parser: Parser::new() }
    }

    /// Solves one input, which it reads into `buffer` a chunk at a time.
    ///
    /// Answers are written and flushed before each read. Reads and writes may be short, and are
    /// tried again if they are interrupted. Each run starts with a header.
    ///
    /// # Errors
    ///
    /// See [`RunError`].
    pub fn run<P: Problem + ?Sized, R: Read, W: Write>(
        &mut self,
        problem: &mut P,
        mut input: R,
        output: W,
        buffer: &mut [u8],
        until: Until,
    ) -> Result<(), RunError<R::Error, W::Error>> {
        if buffer.is_empty() {
            return Err(RunError::EmptyBuffer);
        }
        self.parser.reset();
        let mut printer = Printer::new(output);
        loop {
            let wanted = match until {
                Until::EndOfInput => buffer.len(),
                Until::LastOperation => {
                    self.parser.grammar.bytes_wanted().min(buffer.len() as u64) as usize
                }
            };
            let count = retry(|| input.read(buffer.at_mut(0..wanted))).map_err(RunError::Read)?;
            let print = &mut |answer| printer.number(answer, b'\n');
            let parsed = self.parser.run(problem, buffer.at(..count), count == 0, print);
            printer.flush().map_err(|error| match error {
                PrintError::Write(error) => RunError::Write(error),
                PrintError::WriteZero => RunError::WriteZero,
            })?;
            if let Err(halt) = parsed {
                return self.fail(halt, problem.syntax());
            }
            if count == 0 || until == Until::LastOperation && self.parser.is_done() {
                return Ok(());
            }
        }
    }

    /// Out of line, so that the large error is not on the stack under every operation.
    #[inline(never)]
    fn fail<R, W>(&mut self, halt: Halt, syntax: &Syntax) -> Result<(), RunError<R, W>> {
        Err(RunError::Input(self.parser.grammar.fail(halt, syntax)))
    }
}

impl<R: fmt::Display, W: fmt::Display> fmt::Display for RunError<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::WriteZero => f.write_str("cannot write the answers: the output takes no more"),
            Self::EmptyBuffer => f.write_str("the buffer to read into is empty"),
        }
    }
}

impl<R: core::error::Error, W: core::error::Error> core::error::Error for RunError<R, W> {}
