//! Instructions an operation, beside the baselines, on half updates and half queries.

#![expect(clippy::unit_arg, reason = "`done` lets an update stand on one line")]

use fastrand::Rng;
use rangekit_core::{Heights, Polygons, Progression};
use rangekit_firmware::fresh;

use crate::baselines::{Fenwicks, LazyTree, PlainLoop, SortedBlocks};
use crate::race::{Race, draw, range};

const OPERATIONS: usize = 10_000;

pub fn report() -> Option<()> {
    progression(
        fresh!(Progression<i32, 256>),
        fresh!(Fenwicks<256>),
        fresh!(LazyTree<[i32; 2], 256>),
    )?;
    progression(
        fresh!(Progression<i32, 4096>),
        fresh!(Fenwicks<4096>),
        fresh!(LazyTree<[i32; 2], 4096>),
    )?;
    polygons(fresh!(Polygons<256>), fresh!(LazyTree<(bool, i64), 256>))?;
    polygons(fresh!(Polygons<4096>), fresh!(LazyTree<(bool, i64), 4096>))?;
    heights(fresh!(Heights<i32, 256>), fresh!(PlainLoop<256>), fresh!(SortedBlocks<4>))?;
    heights(fresh!(Heights<i32, 4096>), fresh!(PlainLoop<4096>), fresh!(SortedBlocks<64>))
}

fn progression<const N: usize>(
    ours: &mut Progression<i32, N>,
    fenwicks: &mut Fenwicks<N>,
    tree: &mut LazyTree<[i32; 2], N>,
) -> Option<()> {
    let mut rng = Rng::with_seed(1);
    let values: [i32; N] = core::array::from_fn(|_| draw(&mut rng, -200, 200));
    ours.load(values).ok()?;
    fenwicks.values = values;
    let mut race = Race::new("progression", N);
    for _ in 0..OPERATIONS {
        let (range, index, first, step) = (
            range::<N>(&mut rng),
            rng.u32(..) as usize % N,
            draw(&mut rng, -200, 200),
            draw(&mut rng, -200, 200),
        );
        if rng.bool() {
            let add = &mut |range, first, step| ours.add(range, first, step).ok().map(|()| 0);
            race.run(
                (range, first, step),
                [
                    add,
                    &mut |range, first, step| done(fenwicks.add(range, first, step)),
                    &mut |range, first, step| {
                        done(tree.apply(range.clone(), [first - step * range.start as i32, step]))
                    },
                ],
            )?;
        } else {
            race.run(
                (index..index, 0, 0),
                [
                    &mut |at, _, _| ours.get(at.start).ok(),
                    &mut |at, _, _| Some(fenwicks.get(at.start)),
                    &mut |at, _, _| {
                        let [intercept, slope] = tree.get(at.start);
                        Some(values[at.start % N] + intercept + slope * at.start as i32)
                    },
                ],
            )?;
        }
    }
    race.report(["rangekit", "fenwick", "lazy-tree"]);
    Some(())
}

fn polygons<const N: usize>(
    ours: &mut Polygons<N>,
    tree: &mut LazyTree<(bool, i64), N>,
) -> Option<()> {
    let mut rng = Rng::with_seed(2);
    let sides: [i32; N] = core::array::from_fn(|_| draw(&mut rng, 1, 1_000_000_000));
    ours.load(sides.iter().map(|&sides| sides as u32)).ok()?;
    let mut race = Race::new("polygons", N);
    for _ in 0..OPERATIONS {
        let (range, index) = (range::<N>(&mut rng), rng.u32(..) as usize % N);
        match rng.u32(..) % 4 {
            0 => race.run(
                (range, draw(&mut rng, 1, 1_000_000_000), 0),
                [
                    &mut |range, places, _| ours.turn(range, places).ok().map(|()| 0),
                    &mut |range, places, _| done(tree.apply(range, (false, places.into()))),
                ],
            ),
            1 => race.run(
                (range, 0, 0),
                [&mut |range, _, _| ours.mirror(range).ok().map(|()| 0), &mut |range, _, _| {
                    done(tree.apply(range, (true, 0)))
                }],
            ),
            _ => race.run(
                (index..index, draw(&mut rng, 0, sides[index] - 1), 0),
                [
                    &mut |at, vertex, _| {
                        ours.place_of(at.start, vertex as u32).ok().map(|place| place as i32)
                    },
                    &mut |at, vertex, _| {
                        let ((mirrored, shift), sides) = (tree.get(at.start), sides[at.start % N]);
                        let place = shift
                            + i64::from(if mirrored { 1 - sides % 2 - vertex } else { vertex });
                        place.checked_rem_euclid(sides.into()).map(|place| place as i32)
                    },
                ],
            ),
        }?;
    }
    race.report(["rangekit", "lazy-tree"]);
    Some(())
}

fn heights<const N: usize, const BLOCKS: usize>(
    ours: &mut Heights<i32, N>,
    plain: &mut PlainLoop<N>,
    blocks: &mut SortedBlocks<BLOCKS>,
) -> Option<()> {
    for (name, least, most) in [("heights-drift", 1, 1000), ("heights-level", -20, 20)] {
        let mut rng = Rng::with_seed(3);
        plain.0.fill_with(|| draw(&mut rng, 1, 1000));
        ours.load(plain.0).ok()?;
        blocks.load(&plain.0);
        let mut race = Race::new(name, N);
        for _ in 0..OPERATIONS {
            let range = range::<N>(&mut rng);
            if rng.bool() {
                race.run(
                    (range, draw(&mut rng, least, most), 0),
                    [
                        &mut |range, amount, _| ours.add(range, amount).ok().map(|()| 0),
                        &mut |range, amount, _| done(plain.add(range, amount)),
                        &mut |range, amount, _| done(blocks.add(range, amount)),
                    ],
                )?;
            } else {
                // The height of one in the range, so that no answer is trivial.
                let threshold =
                    plain.0[draw(&mut rng, range.start as i32, range.end as i32 - 1) as usize % N];
                race.run(
                    (range, threshold, 0),
                    [
                        &mut |range, threshold, _| {
                            ours.count_at_least(range, threshold).ok().map(|count| count as i32)
                        },
                        &mut |range, threshold, _| Some(plain.count(range, threshold) as i32),
                        &mut |range, threshold, _| Some(blocks.count(range, threshold) as i32),
                    ],
                )?;
            }
        }
        race.report(["rangekit", "plain-loop", "sorted-blocks"]);
    }
    Some(())
}

fn done((): ()) -> Option<i32> {
    Some(0)
}
