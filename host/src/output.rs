//! Standard output, with every failure reported.

use std::fs::File;
use std::io::{self, Write};

use crate::Failure;

/// Standard output as a file, since `io::Stdout` takes a write that is refused as a success.
pub fn open() -> Result<File, Failure> {
    #[cfg(not(windows))]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from).map_err(Failure::Output)
}

pub fn write(output: &mut dyn Write, text: impl AsRef<[u8]>) -> Result<(), Failure> {
    output.write_all(text.as_ref()).map_err(Failure::Output)
}
