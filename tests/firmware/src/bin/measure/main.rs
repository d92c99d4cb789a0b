//! Prints RAM, stack and instruction counts on the Cortex-M4 board, one `name value` a line.

#![no_std]
#![no_main]

mod baselines;
mod memory;
mod speed;

use core::fmt::{Arguments, Write};

use rangekit_firmware::{Console, entry, exit};

#[entry]
fn main() -> ! {
    memory::report_sizes();
    exit(memory::report_stacks().and_then(|()| speed::report()).is_some())
}

fn report(name: Arguments, value: usize) {
    writeln!(Console::output(), "{name} {value}").ok();
}

/// A static of its own for each use, which can be taken once.
macro_rules! fresh {
    ($type:ty) => {{
        static CELL: static_cell::ConstStaticCell<$type> =
            static_cell::ConstStaticCell::new(<$type>::new());
        CELL.try_take()?
    }};
}
use fresh;
