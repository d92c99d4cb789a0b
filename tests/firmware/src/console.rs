//! The host's standard streams and files, as `embedded-io` devices.

use core::ffi::CStr;
use core::fmt;

use embedded_io::{ErrorKind, ErrorType, Read, Write};
use semihosting::sys::arm_compat::syscall::{OperationNumber, ParamRegW, syscall};
use semihosting::sys::arm_compat::{OpenMode, sys_open};

/// A file descriptor, which stays open until the program ends.
pub struct Console(pub(crate) i32);

impl Console {
    pub fn input() -> Self {
        Self::open(c":tt", OpenMode::RDONLY)
    }

    pub fn output() -> Self {
        Self::open(c":tt", OpenMode::WRONLY_TRUNC)
    }

    pub fn errors() -> Self {
        Self::open(c":tt", OpenMode::WRONLY_APPEND)
    }

    pub(crate) fn open(name: &CStr, mode: OpenMode) -> Self {
        Self(sys_open(name, mode).unwrap_or_else(|_| crate::exit(false)).into_raw_fd())
    }

    /// Reads or writes, and returns how many bytes moved. The crate's own wrappers link a panic.
    ///
    /// # Safety
    ///
    /// `bytes` must be valid for the operation.
    unsafe fn transfer(
        &self,
        operation: OperationNumber,
        bytes: *mut [u8],
    ) -> Result<usize, ErrorKind> {
        let mut block = [
            ParamRegW::usize(self.0 as usize),
            ParamRegW::ptr(bytes.cast::<u8>()),
            ParamRegW::usize(bytes.len()),
        ];
        // SAFETY: this is the parameter block of both operations, and the caller vouches for it.
        let left = unsafe { syscall(operation, ParamRegW::block(&mut block)) };
        bytes.len().checked_sub(left.usize()).ok_or(ErrorKind::Other)
    }
}

impl ErrorType for Console {
    type Error = ErrorKind;
}

impl Read for Console {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        // SAFETY: the buffer is ours to write.
        unsafe { self.transfer(OperationNumber::SYS_READ, buffer) }
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        // SAFETY: a write only reads the bytes.
        let written =
            unsafe { self.transfer(OperationNumber::SYS_WRITE, (&raw const *bytes).cast_mut()) }?;
        // The host takes less than everything only when it fails.
        if written == bytes.len() { Ok(written) } else { Err(ErrorKind::WriteZero) }
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes()).map(drop).or(Err(fmt::Error))
    }
}
