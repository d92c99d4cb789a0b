//! Small solutions with one classic bug each, for `rangekit stress` to find.
//!
//! Usage: `faulty PROBLEM-BUG`. These are no bugs, and a judge would pass them: `none`, `letters`
//! (reads only `M` and `A`), `deep` (needs a large stack) and `nap` (sleeps for a while).

mod heights;
mod polygons;
mod progression;

use std::hint::black_box;
use std::io::{BufWriter, Write, read_to_string, stdin, stdout};
use std::ops::Range;
use std::str::SplitAsciiWhitespace;
use std::time::Duration;

struct Input<'a>(SplitAsciiWhitespace<'a>);

impl Input<'_> {
    fn word(&mut self) -> &str {
        self.0.next().unwrap_or("0")
    }

    fn number(&mut self) -> i64 {
        self.word().parse().unwrap()
    }

    fn range(&mut self) -> Range<usize> {
        self.number() as usize - 1..self.number() as usize
    }
}

fn main() {
    let name = std::env::args().nth(1).expect("PROBLEM-BUG");
    let (problem, bug) = name.split_once('-').expect("PROBLEM-BUG");
    let text = match bug {
        "file" => std::fs::read_to_string("input.txt").unwrap_or_default(),
        _ => read_to_string(stdin()).unwrap(),
    };
    let mut input = Input(text.split_ascii_whitespace());
    let len = input.number();
    let count = input.number();
    let elements = (0..len).map(|_| input.number()).collect();
    match bug {
        "deep" => recurse(len),
        "nap" if len == 65_537 => std::thread::sleep(Duration::from_millis(1200)),
        "hog" => drop(black_box(vec![1u8; 3000 * len as usize])),
        _ => {}
    }
    let solve = match problem {
        "progression" => progression::solve,
        "polygons" => polygons::solve,
        _ => heights::solve,
    };
    let mut output = BufWriter::new(stdout().lock());
    for answer in solve(bug, &mut input, elements, count) {
        writeln!(output, "{answer}").unwrap();
    }
}

/// Takes about 200 bytes of stack a level.
fn recurse(depth: i64) {
    let frame = black_box([0u8; 200]);
    if depth > 0 {
        recurse(depth - 1);
    }
    black_box(&frame);
}
