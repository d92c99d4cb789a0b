//! Instructions a call on a window of sensor levels, beside a plain array.

use core::hint::black_box;

use fastrand::Rng;
use rangekit_core::Heights;
use rangekit_firmware::fresh;

use crate::baselines::PlainLoop;
use crate::race::{Race, draw, range};

const LEN: usize = 1024;

pub fn report() -> Option<()> {
    let ours = fresh!(Heights<i32, LEN>);
    let plain = fresh!(PlainLoop<LEN>);
    sliding_window("set-12-bit", 1, ours, plain)?;
    sliding_window("set-24-bit", 1 << 12, ours, plain)?;
    whole_array(ours, plain)
}

/// Each reading replaces the oldest, and then alarms are counted. Only `set` is timed.
fn sliding_window(
    name: &'static str,
    unit: i32,
    ours: &mut Heights<i32, LEN>,
    plain: &mut PlainLoop<LEN>,
) -> Option<()> {
    let mut rng = Rng::with_seed(4);
    let mut level = 2000 * unit;
    plain.0.fill(0);
    ours.load(plain.0).ok()?;
    let mut race = Race::new(name, LEN);
    for oldest in (0..LEN).cycle().take(10 * LEN) {
        level += draw(&mut rng, -8 * unit, 8 * unit);
        let noise = if rng.u32(..) < u32::MAX / 100 { 1000 * unit } else { 50 * unit };
        let reading = level + draw(&mut rng, -noise, noise);
        race.run(
            (oldest..oldest, reading, 0),
            [&mut |at, reading, _| ours.set(at.start, reading).ok().map(|()| 0)],
        )?;
        plain.0[oldest % LEN] = reading;
        (ours.count_at_least(.., level).ok()? == plain.count(0..LEN, level)).then_some(())?;
    }
    race.report(["rangekit"]);
    race.report_worst();
    Some(())
}

/// `max` and `sum` of everything, each after an `add` and a `set`, which are not timed.
fn whole_array(ours: &mut Heights<i32, LEN>, plain: &mut PlainLoop<LEN>) -> Option<()> {
    let mut rng = Rng::with_seed(5);
    plain.0.fill_with(|| draw(&mut rng, 1, 1000));
    ours.load(plain.0).ok()?;
    let mut max = Race::new("max", LEN);
    let mut sum = Race::new("sum", LEN);
    for _ in 0..1000 {
        let changed = range::<LEN>(&mut rng);
        let amount = draw(&mut rng, -20, 20);
        ours.add(changed.clone(), amount).ok()?;
        plain.add(changed, amount);

        let index = rng.u32(..) as usize % LEN;
        plain.0[index] = draw(&mut rng, 1, 1000);
        ours.set(index, plain.0[index]).ok()?;

        max.run(
            (0..LEN, 0, 0),
            [&mut |all, _, _| ours.max(all).ok()?, &mut |all, _, _| plain.max(all)],
        )?;
        sum.run(
            (0..LEN, 0, 0),
            [&mut |all, _, _| ours.sum(all).ok().map(narrow), &mut |all, _, _| {
                Some(narrow(plain.sum(all)))
            }],
        )?;
    }
    max.report(["rangekit", "plain-loop"]);
    sum.report(["rangekit", "plain-loop"]);
    Some(())
}

/// These sums fit, but the compiler must not use that to skip the high word.
fn narrow(sum: i64) -> i32 {
    black_box(sum) as i32
}
