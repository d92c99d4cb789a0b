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
    until: Until,
}

impl<'a> Input<'a> {
    /// Opens `path`, or standard input if that is `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            let until =
                if io::stdin().is_terminal() { Until::LastOperation } else { Until::EndOfInput };
            return Ok(Self {
                reader: Box::new(io::stdin().lock()),
                name: "standard input".into(),
                until,
            });
        }
        let name = format!("{path:?}");
        let file =
            File::open(path).map_err(|error| Failure::Cannot(format!("read {name}"), error))?;
        Ok(Self { reader: Box::new(file), name, until: Until::EndOfInput })
    }

    /// Text that is in memory already.
    pub fn text(text: &'a [u8]) -> Self {
        Self { reader: Box::new(text), name: "the text".into(), until: Until::EndOfInput }
    }

    pub(crate) fn feed(
        self,
        problem: &mut impl Problem,
        output: &mut dyn Write,
    ) -> Result<(), Failure> {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self.reader);
        let buffer = &mut vec![0; 1 << 16];
        let outcome = Runner::new().run(
            problem,
            FromStd::new(text),
            FromStd::new(output),
            buffer,
            self.until,
        );
        outcome.map_err(|error| match error {
            RunError::Input(error) => error.into(),
            RunError::Read(error) => Failure::Cannot(format!("read {}", self.name), error),
            RunError::Write(error) => Failure::Output(error),
            other => Failure::Output(io::Error::other(other)),
        })
    }
}
