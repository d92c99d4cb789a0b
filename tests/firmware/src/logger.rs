//! Writes the defmt stream to the host's file `defmt.bin`. On a real board, use `defmt-rtt`.

use core::sync::atomic::{AtomicI32, Ordering::Relaxed};

use embedded_io::Write;
use semihosting::sys::arm_compat::OpenMode;

use crate::Console;

#[defmt::global_logger]
struct Logger;

// SAFETY: the programs have one thread and no interrupts, so frames cannot interleave. The raw
// encoding needs no state between writes.
unsafe impl defmt::Logger for Logger {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {}

    unsafe fn write(bytes: &[u8]) {
        /// The descriptor of the file, or 0 before the first write. QEMU gives out no 0.
        static FILE: AtomicI32 = AtomicI32::new(0);
        if FILE.load(Relaxed) == 0 {
            FILE.store(Console::open(c"defmt.bin", OpenMode::WRONLY_TRUNC_BINARY).0, Relaxed);
        }
        Console(FILE.load(Relaxed)).write(bytes).ok();
    }
}
