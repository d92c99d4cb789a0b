//! Prints RAM, stack and instruction counts on the Cortex-M4 board, one `name value` a line.

#![no_std]
#![no_main]

mod baselines;
mod levels;
mod memory;
mod race;
mod speed;

use core::fmt::{Arguments, Write};

use rangekit_firmware::{Console, entry, exit};

#[entry]
fn main() -> ! {
    memory::report_sizes();
    race::start_timer();
    let parts = [memory::report_stacks, speed::report, levels::report];
    exit(parts.iter().all(|part| part().is_some()))
}

fn report(name: Arguments, value: usize) {
    writeln!(Console::output(), "{name} {value}").ok();
}
