//! A file or standard input, fed to a problem.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use embedded_io_adapters::std::FromStd;
use encoding_rs_io::DecodeReaderBytesBuilder;
use rangekit_core::text::{Problem, RunError, Runner, Until};

use crate::Failure;

/// A source of text, with a name for messages.
pub struct Input<'a> {
    reader: Box<dyn Read + 'a>,
    name: String,
    is_terminal: bool,
}

impl<'a> Input<'a> {
    /// Opens `path`, or standard input if that is `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self {
                reader: Box::new(io::stdin().lock()),
                name: "standard input".into(),
                is_terminal: io::stdin().is_terminal(),
            });
        }
        let name = format!("{path:?}");
        let file =
            File::open(path).map_err(|error| Failure::Cannot(format!("read {name}"), error))?;
        Ok(Self { reader: Box::new(file), name, is_terminal: false })
    }

    /// Text that is in memory already.
    pub fn text(text: &'a [u8]) -> Self {
        Self { reader: Box::new(text), name: "the text".into(), is_terminal: false }
    }

    /// The same input, whose bytes are also written to `copy` as they are read.
    pub fn copied_to(self, copy: &'a mut dyn Write) -> Self {
        Self { reader: Box::new(Tee { reader: self.reader, copy }), ..self }
    }

    /// Runs the input on `problem`, and writes the answers to `output`.
    pub fn feed(self, problem: &mut impl Problem, output: &mut dyn Write) -> Result<(), Failure> {
        // The decoder waits for three bytes, which would keep someone who types waiting too.
        let (text, until) = if self.is_terminal {
            (self.reader, Until::LastOperation)
        } else {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.utf8_passthru(true).strip_bom(true);
            (Box::new(decoder.build(self.reader)) as Box<dyn Read>, Until::EndOfInput)
        };
        let buffer = &mut vec![0; 1 << 15];
        let outcome =
            Runner::new().run(problem, FromStd::new(text), FromStd::new(output), buffer, until);
        outcome.map_err(|error| match error {
            RunError::Input(error) => error.into(),
            RunError::Read(error) => Failure::Cannot(format!("read {}", self.name), error),
            RunError::Write(error) => Failure::Output(error),
            other => Failure::Output(io::Error::other(other)),
        })
    }
}

struct Tee<'a> {
    reader: Box<dyn Read + 'a>,
    copy: &'a mut dyn Write,
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.copy.write_all(&buffer[..count]).map(|()| count)
    }
}
