//! For the tests only: bytes that bring about the losses that QEMU would never cause on cue.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::port::{self, Overrun};

const OVERRUN: u8 = 0x01;
/// From one of these to the next, the interrupt does not return, so nothing empties the queue.
const STALL: u8 = 0x05;

pub fn read() -> Option<Result<u8, Overrun>> {
    static IS_STALLED: AtomicBool = AtomicBool::new(false);
    loop {
        match port::read() {
            Some(Ok(OVERRUN)) => return Some(Err(Overrun)),
            Some(Ok(STALL)) => _ = IS_STALLED.fetch_not(Relaxed),
            None if IS_STALLED.load(Relaxed) => {}
            other => return other,
        }
    }
}
