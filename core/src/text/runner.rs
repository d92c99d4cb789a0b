//! A parser between an `embedded-io` reader and writer.

use core::fmt;

use embedded_io::{Error, ErrorKind, Read, Write};
use heapless::Vec;

use super::grammar::Sequel;
use super::{InputError, Parser, Problem};
use crate::kernel::{self, BATCH};

/// The most that a batch of answers takes as text.
const BATCH_TEXT: usize = BATCH * "-9223372036854775808\n".len();
const PENDING: usize = if cfg!(feature = "simd") { 4 * BATCH_TEXT } else { BATCH_TEXT };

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
#[derive(Clone, Default)]
pub struct Runner {
    parser: Parser,
    /// Answers that are not written yet.
    pending: Vec<u8, PENDING>,
}

/// When a [`Runner`] stops reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Until {
    /// At the end of input, so that anything after the last operation is reported.
    EndOfInput,
    /// After the last operation, as suits a terminal or a serial port.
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
        Self { parser: Parser::new(), pending: Vec::new() }
    }

    /// Solves one input, which it reads into `buffer` a chunk at a time.
    ///
    /// Answers are written and flushed before each read. Reads and writes may be short, and are
    /// tried again if they are interrupted. Each run starts afresh, whatever became of the last.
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
        self.pending.clear();
        let mut printer = Printer {
            answers: Vec::new(),
            pending: &mut self.pending,
            output,
            unflushed: false,
            failure: None,
        };
        loop {
            let count = retry(|| input.read(buffer)).map_err(RunError::Read)?;
            let (chunk, sequel) = (
                buffer.get(..count).unwrap_or(buffer),
                if count > 0 { Sequel::More } else { Sequel::Nothing },
            );
            let parsed =
                self.parser.advance(problem, chunk, sequel, &mut |answer| printer.print(answer));
            printer
                .flush()
                .map_err(|failure| failure.map_or(RunError::WriteZero, RunError::Write))?;
            if let Err(halt) = parsed {
                return Err(RunError::Input(self.parser.fail(halt, problem.syntax())));
            }
            if count == 0 || until == Until::LastOperation && self.parser.is_done() {
                return Ok(());
            }
        }
    }
}

/// The error of a writer, or `None` if it took no bytes.
type Failure<W> = Option<<W as embedded_io::ErrorType>::Error>;

/// Writes answers through a buffer. A failure waits for the next flush, and nothing follows it.
struct Printer<'a, W: Write> {
    answers: Vec<i64, BATCH>,
    pending: &'a mut Vec<u8, PENDING>,
    output: W,
    unflushed: bool,
    failure: Option<Failure<W>>,
}

impl<W: Write> Printer<'_, W> {
    #[inline(always)]
    fn print(&mut self, answer: i64) {
        self.answers.push(answer).ok();
        if self.answers.is_full() {
            self.format_answers();
        }
    }

    fn format_answers(&mut self) {
        if self.pending.len() + BATCH_TEXT > PENDING {
            self.write_pending();
        }
        kernel::print(&self.answers, self.pending);
        self.answers.clear();
    }

    fn write_pending(&mut self) {
        let mut rest = self.pending.as_slice();
        // Not `write_all`, which panics on a write of no bytes and gives up when interrupted.
        while !rest.is_empty() && self.failure.is_none() {
            self.unflushed = true;
            match retry(|| self.output.write(rest)) {
                Ok(0) => self.failure = Some(None),
                Ok(count) => rest = rest.get(count..).unwrap_or_default(),
                Err(error) => self.failure = Some(Some(error)),
            }
        }
        self.pending.clear();
    }

    fn flush(&mut self) -> Result<(), Failure<W>> {
        self.format_answers();
        self.write_pending();
        self.failure.take().map_or(Ok(()), Err)?;
        if core::mem::take(&mut self.unflushed) {
            retry(|| self.output.flush()).map_err(Some)
        } else {
            Ok(())
        }
    }
}

fn retry<T, E: Error>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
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
