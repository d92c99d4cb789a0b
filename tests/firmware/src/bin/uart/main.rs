//! Answers one operation a line on the MPS2's first UART, from behind its receive interrupt.

#![no_std]
#![no_main]

#[cfg(feature = "faults")]
mod faults;
mod port;

/// `receive` and `Line`, which `build.rs` takes from "Feeding it from a UART" in `core/README.md`.
mod recipe {
    include!(concat!(env!("OUT_DIR"), "/recipe.rs"));
}

use core::cell::Cell;
use core::fmt::Write;

use cortex_m::interrupt::{self, Mutex};
use cortex_m_rt::exception;
#[cfg(feature = "faults")]
use faults::read;
use heapless::spsc::{Producer, Queue};
#[cfg(not(feature = "faults"))]
use port::read;
use rangekit_core::Heights;
use rangekit_firmware::{entry, exit, fresh};
use recipe::{Line, receive};

static PRODUCER: Mutex<Cell<Option<Producer<u8>>>> = Mutex::new(Cell::new(None));

#[entry]
fn main() -> ! {
    exit(serve().is_some())
}

fn serve() -> Option<()> {
    let heights = fresh!(Heights<i32, 64>);
    heights.load([10, 20, 30]).ok()?;

    let (producer, mut consumer) = fresh!(Queue<u8, 128>).split();
    interrupt::free(|token| PRODUCER.borrow(token).set(Some(producer)));
    let mut output = port::open();
    output.write_str("ready\r\n").ok()?;

    let mut line = Line::FIRST;
    loop {
        while let Some(byte) = consumer.dequeue() {
            line.feed(byte, heights, &mut output).ok()?;
        }
        // With interrupts masked, a byte cannot slip in between the test and the sleep.
        interrupt::free(|_| {
            if !consumer.ready() {
                cortex_m::asm::wfi();
            }
        });
    }
}

/// The board has no crate to name its interrupts, and only the UART's is enabled.
#[exception]
unsafe fn DefaultHandler(_number: i16) {
    interrupt::free(|token| {
        let Some(mut producer) = PRODUCER.borrow(token).take() else { exit(false) };
        port::acknowledge();
        while let Some(byte) = read() {
            receive(byte.ok(), &mut producer);
        }
        PRODUCER.borrow(token).set(Some(producer));
    });
}
