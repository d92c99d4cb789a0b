//! Solves an input on a structure that takes its size from the header.

use std::io::Write;

use memmap2::MmapMut;
use rangekit_core::text::{Batch, Outcome, Problem, Record, Rejection, Rule, Solvable, Syntax};
use rangekit_core::{Array, Buffer};

use crate::statement::Statement;
use crate::{Failure, Input, memory};

/// The most elements that the command takes.
pub const MAX_LEN: usize = 20_000_000;

/// Writes the answers for `input` to `output`.
pub fn run<S: Statement>(input: Input<'_>, output: &mut dyn Write) -> Result<(), Failure> {
    input.feed(&mut SizedByHeader::<S::Kind>::new(&mut None), output)
}

type Mapped<'a, K> = Array<K, Buffer<K, &'a mut [u64]>>;

/// A structure that gets its memory once N is known. It serves for one input.
pub struct SizedByHeader<'a, K: Solvable> {
    array: Mapped<'a, K>,
    home: Option<&'a mut Option<MmapMut>>,
}

impl<'a, K: Solvable> SizedByHeader<'a, K> {
    /// A structure whose memory will belong to `home`.
    pub fn new(home: &'a mut Option<MmapMut>) -> Self {
        Self {
            array: Mapped::with_buffer(&mut [], 0).expect("no elements need no room"),
            home: Some(home),
        }
    }
}

impl<K: Solvable> Problem for SizedByHeader<'_, K> {
    fn syntax(&self) -> &'static Syntax {
        self.array.syntax()
    }

    fn begin(&mut self, header: Record) -> Result<(), Rejection> {
        let len = header.between(0, 0, MAX_LEN as i64)? as usize;
        // The promise is 4 MiB plus 16 bytes an element, and the program takes under 3.3 MiB.
        let allowance = (700 << 10) + 16 * len;
        let buffer = self
            .home
            .take()
            .and_then(|home| memory::map(home, Mapped::<K>::buffer_len(len), allowance).ok());
        let array = buffer.and_then(|buffer| Mapped::with_buffer(buffer, len).ok());
        self.array = array.ok_or(Rejection {
            field: 0,
            rule: Rule::Other("there is not enough memory for so many elements"),
        })?;
        Ok(())
    }

    fn extend(&mut self, elements: &[i64]) -> Result<(), Rejection> {
        Problem::extend(&mut self.array, elements)
    }

    fn apply(&mut self, code: usize, operation: Record) -> Outcome {
        self.array.apply(code, operation)
    }

    fn apply_all(&mut self, batch: &mut Batch) {
        self.array.apply_all(batch);
    }
}
