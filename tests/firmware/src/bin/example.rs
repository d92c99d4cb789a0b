//! A program to copy: a structure in a static, a few calls, and logging.

#![no_std]
#![no_main]

use defmt::{error, info, warn};
use rangekit_core::{Error, Heights};
use rangekit_firmware::{entry, exit};
use static_cell::ConstStaticCell;

static LEVELS: ConstStaticCell<Heights<i32, 1024>> = ConstStaticCell::new(Heights::new());

#[entry]
fn main() -> ! {
    // `take` would do, but it links a panic.
    let Some(levels) = LEVELS.try_take() else { exit(false) };
    let outcome = watch(levels).inspect_err(|error| error!("failed: {}", error));
    exit(outcome.is_ok())
}

fn watch(levels: &mut Heights<i32, 1024>) -> Result<(), Error> {
    let readings = (0..1000).map(|sensor| sensor * 7 % 1000);
    levels.load(readings)?;
    info!("alarms: {}", levels.count_at_least(.., 900)?);

    levels.add(10..200, 50)?;
    info!("alarms after calibration: {}", levels.count_at_least(.., 900)?);

    if let Err(error) = levels.add(.., i32::MAX) {
        warn!("refused: {}; sensor 10 still reads {}", error, levels.get(10)?);
    }
    Ok(())
}
