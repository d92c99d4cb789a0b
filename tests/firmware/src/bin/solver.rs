//! Solves any of the three problems from text, as the command does.
//!
//! The first byte of the input chooses: `1` progression, `2` polygons, `3` heights.

#![no_std]
#![no_main]

use core::fmt::Write;

use embedded_io::Read;
use rangekit_core::text::{Problem, RunError, Runner, Until};
use rangekit_core::{Heights, Polygons, Progression};
use rangekit_firmware::{Console, entry, exit};
use static_cell::ConstStaticCell;

/// Three structures of this size fill three quarters of the micro:bit's RAM.
const CAPACITY: usize = 256;

static PROGRESSION: ConstStaticCell<Progression<i64, CAPACITY>> =
    ConstStaticCell::new(Progression::new());
static POLYGONS: ConstStaticCell<Polygons<CAPACITY>> = ConstStaticCell::new(Polygons::new());
static HEIGHTS: ConstStaticCell<Heights<i64, CAPACITY>> = ConstStaticCell::new(Heights::new());
static RUNNER: ConstStaticCell<Runner> = ConstStaticCell::new(Runner::new());

#[entry]
fn main() -> ! {
    exit(solve().is_some())
}

fn solve() -> Option<()> {
    let (mut input, mut choice) = (Console::input(), [0]);
    input.read(&mut choice).ok()?;
    // As trait objects, the three share one copy of the text layer.
    let problem: &mut dyn Problem = match &choice {
        b"1" => PROGRESSION.try_take()?,
        b"2" => POLYGONS.try_take()?,
        _ => HEIGHTS.try_take()?,
    };
    let outcome =
        RUNNER.try_take()?.run(problem, input, Console::output(), &mut [0; 64], Until::EndOfInput);
    if let Err(RunError::Input(error)) = &outcome {
        defmt::error!("{}", error);
        writeln!(Console::errors(), "error: {error}").ok()?;
    }
    outcome.ok()
}
