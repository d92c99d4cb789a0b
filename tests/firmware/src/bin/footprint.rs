//! Links what its features name, and nothing else. It is measured, not run.

#![no_std]
#![no_main]

use core::fmt::Write;
use core::hint::black_box;

use rangekit_core::text::{Problem, RunError, Runner, Until};
use rangekit_core::{Heights, Polygons, Progression};
use rangekit_firmware::{Console, calls, entry, exit};
use static_cell::ConstStaticCell;

static PROGRESSION: ConstStaticCell<Progression<i32, 4096>> =
    ConstStaticCell::new(Progression::new());
static POLYGONS: ConstStaticCell<Polygons<4096>> = ConstStaticCell::new(Polygons::new());
static HEIGHTS: ConstStaticCell<Heights<i32, 4096>> = ConstStaticCell::new(Heights::new());
static BUFFER: ConstStaticCell<[u8; 64]> = ConstStaticCell::new([0; 64]);
static RUNNER: ConstStaticCell<Runner> = ConstStaticCell::new(Runner::new());

#[entry]
fn main() -> ! {
    exit(link().is_some())
}

fn link() -> Option<()> {
    let arguments = black_box(calls::Arguments::default());
    let (input, output, mut errors) =
        black_box((Console::input(), Console::output(), Console::errors()));
    if cfg!(feature = "progression") {
        calls::progression(PROGRESSION.try_take()?, &arguments);
    }
    if cfg!(feature = "polygons") {
        calls::polygons(POLYGONS.try_take()?, &arguments);
    }
    if cfg!(feature = "heights") {
        calls::heights(HEIGHTS.try_take()?, &arguments);
    }
    if cfg!(feature = "text") {
        let problem: &mut dyn Problem = match arguments.start {
            0 => PROGRESSION.try_take()?,
            1 => POLYGONS.try_take()?,
            _ => HEIGHTS.try_take()?,
        };
        let outcome =
            RUNNER.try_take()?.run(problem, input, output, BUFFER.try_take()?, Until::EndOfInput);
        if let Err(RunError::Input(error)) = black_box(&outcome)
            && cfg!(feature = "messages")
        {
            write!(errors, "{error}").ok()?;
        }
    }
    Some(())
}
