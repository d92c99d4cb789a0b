//! The MPS2's first UART, which is Arm's CMSDK design. On your board, use its HAL instead.

use core::fmt;

const DATA: Register = Register(0x4000_4000);
const STATE: Register = Register(0x4000_4004);
const CONTROL: Register = Register(0x4000_4008);
const INTERRUPTS: Register = Register(0x4000_400c);
const BAUD_DIVIDER: Register = Register(0x4000_4010);
const NVIC_ENABLE: Register = Register(0xe000_e100);

// The bits of `STATE`, `CONTROL` and `INTERRUPTS`.
const TRANSMIT: u32 = 1 << 0;
const RECEIVE: u32 = 1 << 1;
const STATE_OVERRUN: u32 = 1 << 3;
const CONTROL_RECEIVE_INTERRUPT: u32 = 1 << 3;

const RECEIVE_INTERRUPT_NUMBER: u32 = 0;

pub struct Output(());

/// Bytes came faster than they were read.
pub struct Overrun;

/// Starts the UART at 115,200 baud, with its receive interrupt on.
pub fn open() -> Output {
    BAUD_DIVIDER.write(25_000_000 / 115_200);
    CONTROL.write(TRANSMIT | RECEIVE | CONTROL_RECEIVE_INTERRUPT);
    // QEMU starts to listen only after a read.
    DATA.read();
    NVIC_ENABLE.write(1 << RECEIVE_INTERRUPT_NUMBER);
    Output(())
}

/// Clears the interrupt. It comes before the reads, so that a later byte raises it again.
pub fn acknowledge() {
    INTERRUPTS.write(RECEIVE);
}

/// The byte that has arrived, if any.
pub fn read() -> Option<Result<u8, Overrun>> {
    if STATE.read() & RECEIVE == 0 {
        return None;
    }
    let byte = DATA.read() as u8;
    if STATE.read() & STATE_OVERRUN == 0 {
        return Some(Ok(byte));
    }
    // The loss may be on either side of this byte, so it goes too.
    STATE.write(STATE_OVERRUN);
    Some(Err(Overrun))
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            while STATE.read() & TRANSMIT != 0 {}
            DATA.write(byte.into());
        }
        Ok(())
    }
}

struct Register(usize);

impl Register {
    fn read(self) -> u32 {
        // SAFETY: the only values of this type are the registers above.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as in `read`.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}
