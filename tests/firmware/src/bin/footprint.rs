//! Links what its features name, and nothing else. It is measured, not run.

#![no_std]
#![no_main]

use core::fmt::Write;
use core::hint::black_box;

use rangekit_core::text::{Problem, RunError, Runner, Until, run_line};
use rangekit_core::{Heights, Polygons, Progression};
use rangekit_firmware::calls::{self, Arguments};
use rangekit_firmware::{Console, entry, exit, fresh};
use static_cell::ConstStaticCell;

/// `everything` is linked for each board, so it must fit the micro:bit.
const CAPACITY: usize = if cfg!(feature = "everything") { 256 } else { 4096 };

static BUFFER: ConstStaticCell<[u8; 64]> = ConstStaticCell::new([0; 64]);

#[entry]
fn main() -> ! {
    exit(link().is_some())
}

fn link() -> Option<()> {
    let with = &black_box(Arguments::default());
    let input = black_box(Console::input());
    let output = black_box(Console::output());
    let mut errors = black_box(Console::errors());
    let progression = || Some(fresh!(Progression<i32, CAPACITY>));
    let polygons = || Some(fresh!(Polygons<CAPACITY>));
    let heights = || Some(fresh!(Heights<i32, CAPACITY>));

    if cfg!(feature = "progression") {
        calls::progression(progression()?, with);
    }
    if cfg!(feature = "polygons") {
        calls::polygons(polygons()?, with);
    }
    if cfg!(feature = "heights") {
        let heights = heights()?;
        calls::heights(heights, with);
        if cfg!(feature = "heights-queries") {
            calls::heights_queries(heights, with);
        }
    }
    if cfg!(feature = "three-capacities") {
        calls::heights(fresh!(Heights<i32, 64>), with);
        calls::heights(fresh!(Heights<i32, { CAPACITY / 5 }>), with);
        calls::heights(heights()?, with);
    }
    if cfg!(feature = "three-views") {
        calls::heights(fresh!(Heights<i32, 64>).as_mut_view(), with);
        calls::heights(fresh!(Heights<i32, { CAPACITY / 5 }>).as_mut_view(), with);
        calls::heights(heights()?.as_mut_view(), with);
    }
    if cfg!(feature = "line") {
        black_box(run_line(heights()?, black_box(BUFFER.try_take()?))).ok();
    }
    if cfg!(feature = "text") {
        let problem: &mut dyn Problem = match with.start {
            0 => progression()?,
            1 => polygons()?,
            _ => heights()?,
        };
        let buffer = BUFFER.try_take()?;
        let outcome = fresh!(Runner).run(problem, input, output, buffer, Until::EndOfInput);
        if let Err(RunError::Input(error)) = black_box(&outcome)
            && cfg!(feature = "messages")
        {
            write!(errors, "{error}").ok()?;
        }
    }
    if cfg!(feature = "everything") {
        calls::resizing(progression()?, with, with.first);
        calls::resizing(polygons()?, with, with.first as u32);
        calls::resizing(heights()?, with, with.first);
        calls::polygon_state(polygons()?, with);
        calls::traits(progression()?);
        calls::traits(polygons()?);
        calls::traits(heights()?);
    }
    Some(())
}
