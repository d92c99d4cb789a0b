//! Writes the defmt stream to the host's file `defmt.bin`. On a real board, use `defmt-rtt`.

use core::sync::atomic::{AtomicI32, Ordering::Relaxed};

use defmt::Encoder;
use embedded_io::Write;
use semihosting::sys::arm_compat::OpenMode;

use crate::Console;

#[defmt::global_logger]
struct Logger;

static mut ENCODER: Encoder = Encoder::new();

// SAFETY: the programs have one thread and no interrupt that logs, so frames cannot interleave.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        encode(|encoder| encoder.start_frame(send));
    }

    unsafe fn flush() {}

    unsafe fn release() {
        encode(|encoder| encoder.end_frame(send));
    }

    unsafe fn write(bytes: &[u8]) {
        encode(|encoder| encoder.write(bytes, send));
    }
}

fn encode(step: impl FnOnce(&mut Encoder)) {
    let encoder = &raw mut ENCODER;
    // SAFETY: with one thread, and no interrupt or step that logs, this is the only reference.
    step(unsafe { &mut *encoder });
}

fn send(bytes: &[u8]) {
    /// The descriptor of the file, or 0 before the first write. QEMU gives out no 0.
    static FILE: AtomicI32 = AtomicI32::new(0);
    if FILE.load(Relaxed) == 0 {
        FILE.store(Console::open(c"defmt.bin", OpenMode::WRONLY_TRUNC_BINARY).0, Relaxed);
    }
    Console(FILE.load(Relaxed)).write(bytes).ok();
}
