//! Sizes, and the depth of the stack.

use fastrand::Rng;
use rangekit_core::text::{Problem, Runner, Until, run_line};
use rangekit_core::{Heights, Polygons, Progression};
use rangekit_firmware::calls::{self, Arguments};
use rangekit_firmware::fresh;

use crate::report;

const PAINT: u32 = 0xdead_beef;
const PAINTED_WORDS: usize = 1024;

pub fn report_sizes() {
    fn overheads<const N: usize>() -> [usize; 3] {
        let (progression, heights) =
            (size_of::<Progression<i32, N>>(), size_of::<Heights<i32, N>>());
        [progression - 8 * N, size_of::<Polygons<N>>() - 16 * N, heights - 8 * N]
    }
    let all = [overheads::<1>(), overheads::<17>(), overheads::<256>(), overheads::<4096>()];
    for (index, name) in ["progression", "polygons", "heights"].iter().enumerate() {
        report(
            format_args!("ram/{name}"),
            all.iter().filter_map(|sizes| sizes.get(index)).fold(0, |a, &b| a.max(b)),
        );
    }
    report(format_args!("ram/text"), size_of::<Runner>());
}

pub fn report_stacks() -> Option<()> {
    let progression = fresh!(Progression<i32, 4096>);
    let updates = deepest(&mut |with| {
        calls::progression(progression, with);
        calls::resizing(progression, with, with.first);
    });
    report_stack("progression", updates, &mut || calls::traits(progression));

    let polygons = fresh!(Polygons<4096>);
    let updates = deepest(&mut |with| {
        calls::polygons(polygons, with);
        calls::polygon_state(polygons, with);
        calls::resizing(polygons, with, with.first as u32 | 1);
    });
    report_stack("polygons", updates, &mut || calls::traits(polygons));

    let heights = fresh!(Heights<i32, 4096>);
    let updates = deepest(&mut |with| {
        calls::heights(heights, with);
        calls::heights_queries(heights, with);
        calls::resizing(heights, with, with.first);
    });
    report_stack("heights", updates, &mut || calls::traits(heights));

    // Between them, these take the slow paths of each structure, and end in errors.
    let texts: [(&mut dyn Problem, &[u8]); 4] = [
        (
            progression,
            b"2 9\n1 2000000000\n1 1 2 9 9\n1 1 2 -9 99999999\n2 2\n1 1 2 2000000000 0\n",
        ),
        (polygons, b"2 9\n5 8\n1 1 2 -7\n2 1 2\n3 2 8\n3 1 what\n"),
        (
            heights,
            b"3 9\n1 2 3\nM 2 2 2000000000\nA 1 3 70001\nM 2 2 -2000000000\nM 1 3 2147483647\n",
        ),
        (fresh!(Heights<i32, 64>), b"9 9\n1 2 3 4 5 6 7 99999999 9\nA 1 3\n"),
    ];
    let runner = fresh!(Runner);
    let buffer = &mut [0; 16];
    let output = &mut [0; 64];
    let mut whole = 0;
    let mut by_lines = 0;
    for (problem, text) in texts {
        let (bytes, outcome) =
            depth(&mut || runner.run(problem, text, &mut output[..], buffer, Until::EndOfInput));
        outcome.err()?;
        whole = whole.max(bytes);
        for line in text.split(|&byte| byte == b'\n') {
            by_lines = by_lines.max(depth(&mut || run_line(problem, line)).0);
        }
    }
    report(format_args!("stack/text"), whole);
    report(format_args!("stack/line"), by_lines);
    Some(())
}

fn report_stack(name: &str, updates: usize, traits: &mut dyn FnMut()) {
    report(format_args!("stack/{name}"), updates.max(depth(traits).0));
}

/// The most stack that `round` takes, over numbers of every size, so that the rare paths run too.
fn deepest(round: &mut dyn FnMut(&Arguments)) -> usize {
    let mut rng = Rng::with_seed(1);
    let mut draw = |bits: u32| rng.u32(..) >> (32 - bits);
    let depths = (0..6400).map(|count| {
        let (start, bits) = (draw(11) as usize, count / 200 + 1);
        let (start, end) =
            if count % 200 == 0 { (4000, 4000) } else { (start, start + 1 + draw(11) as usize) };
        let arguments =
            Arguments { start, end, first: draw(bits) as i32, second: draw(bits) as i32 };
        depth(&mut || round(&arguments)).0
    });
    depths.fold(0, usize::max)
}

/// Paints the free stack, makes `call`, and sees how many bytes of paint are gone.
#[inline(never)]
fn depth<R>(call: &mut dyn FnMut() -> R) -> (usize, R) {
    let top: *mut u32;
    // SAFETY: the words below the stack pointer belong to nothing, since no interrupt is enabled,
    // and the board has megabytes of them.
    unsafe {
        core::arch::asm!("mov {}, sp", out(reg) top);
        for word in 1..=PAINTED_WORDS {
            top.sub(word).write_volatile(PAINT);
        }
        let result = core::hint::black_box(call)();
        let mut words = PAINTED_WORDS;
        while words > 0 && top.sub(words).read_volatile() == PAINT {
            words -= 1;
        }
        (4 * words, result)
    }
}
