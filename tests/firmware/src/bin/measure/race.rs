//! Counts the instructions that several structures take over the same random operations.

use core::hint::black_box;
use core::ops::Range;

use fastrand::Rng;

/// CMSDK timer 0: control, value and reload. It counts down, a tick each 40 ns.
const TIMER: *mut u32 = 0x4000_0000 as _;
const TICK_NS: u64 = 40;
/// Under `-icount shift=8`.
const INSTRUCTION_NS: u64 = 256;

pub fn start_timer() {
    // SAFETY: these are the timer's registers, and nothing else uses it.
    unsafe {
        TIMER.add(2).write_volatile(u32::MAX);
        TIMER.write_volatile(1);
    }
}

pub fn draw(rng: &mut Rng, least: i32, most: i32) -> i32 {
    least + ((u64::from(rng.u32(..)) * (most - least + 1) as u64) >> 32) as i32
}

pub fn range<const N: usize>(rng: &mut Rng) -> Range<usize> {
    let (a, b) = (rng.u32(..) as usize % N, rng.u32(..) as usize % N);
    a.min(b)..a.max(b) + 1
}

type Operation = (Range<usize>, i32, i32);
type Entrant<'a> = &'a mut dyn FnMut(Range<usize>, i32, i32) -> Option<i32>;

/// The ticks that each of several structures has taken over the same operations.
pub struct Race<const ENTRANTS: usize> {
    name: &'static str,
    len: usize,
    runs: u64,
    ticks: [u64; ENTRANTS],
    /// The most ticks that any one call took.
    worst: u32,
}

impl<const ENTRANTS: usize> Race<ENTRANTS> {
    pub fn new(name: &'static str, len: usize) -> Self {
        Self { name, len, runs: 0, ticks: [0; ENTRANTS], worst: 0 }
    }

    /// Fails unless every entrant gives the same answer. The cost of an empty call is left out.
    pub fn run(&mut self, operation: Operation, entrants: [Entrant; ENTRANTS]) -> Option<()> {
        let (_, empty) = time(&mut |_, _, _| Some(0), operation.clone());
        let mut agreed = None;
        self.runs += 1;
        for (entrant, total) in entrants.into_iter().zip(&mut self.ticks) {
            let (answer, ticks) = time(entrant, operation.clone());
            *total += u64::from(ticks - empty);
            self.worst = self.worst.max(ticks - empty);
            (*agreed.get_or_insert(answer?) == answer?).then_some(())?;
        }
        Some(())
    }

    pub fn report(&self, entrants: [&str; ENTRANTS]) {
        for (entrant, ticks) in entrants.iter().zip(self.ticks) {
            self.report_one(entrant, ticks, self.runs);
        }
    }

    pub fn report_worst(&self) {
        self.report_one("worst", self.worst.into(), 1);
    }

    fn report_one(&self, label: &str, ticks: u64, runs: u64) {
        let instructions = ticks * TICK_NS / INSTRUCTION_NS / runs.max(1);
        crate::report(format_args!("{}/{}/{label}", self.name, self.len), instructions as usize);
    }
}

#[inline(never)]
fn time(entrant: Entrant, (range, first, second): Operation) -> (Option<i32>, u32) {
    // SAFETY: reading the timer's value has no effect.
    let now = || unsafe { TIMER.add(1).read_volatile() };
    let start = now();
    let answer = black_box(entrant)(range, first, second);
    (answer, start.wrapping_sub(now()))
}
