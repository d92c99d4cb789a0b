//! Runs the contest-style solution that its argument names on standard input.

use std::io::{Read, Write};

use rangekit_tests::{Fenwicks, LazyTree, PrunedScan, Solution, SortedBlocks};

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("fenwick") => solve::<Fenwicks>(),
        Some("lazy-tree") => solve::<LazyTree>(),
        Some("sorted-blocks") => solve::<SortedBlocks>(),
        Some("pruned-scan") => solve::<PrunedScan>(),
        _ => panic!("usage: contest fenwick|lazy-tree|sorted-blocks|pruned-scan"),
    }
}

fn solve<S: Solution>() {
    let mut input = Numbers { buffer: [0; 1 << 16], at: 0, len: 0 };
    let (len, operations) = (input.number(), input.number());
    let mut solution = S::new((0..len).map(|_| input.number()).collect());
    let mut output = std::io::BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    for _ in 0..operations {
        let mut operation = [input.number(), 0, 0, 0, 0];
        for field in 1..=S::FIELDS[operation[0] as usize - 1] {
            operation[field] = input.number();
        }
        if let Some(answer) = solution.apply(operation) {
            output.write_all(itoa::Buffer::new().format(answer).as_bytes()).unwrap();
            output.write_all(b"\n").unwrap();
        }
    }
}

struct Numbers {
    buffer: [u8; 1 << 16],
    at: usize,
    len: usize,
}

impl Numbers {
    #[inline(always)]
    fn byte(&mut self) -> u8 {
        if self.at == self.len {
            (self.at, self.len) = (0, std::io::stdin().read(&mut self.buffer).unwrap());
        }
        self.at += 1;
        self.buffer[(self.at - 1) % self.buffer.len()]
    }

    /// Reads a number and the one space after it, which is how generated inputs are written.
    #[inline(always)]
    fn number(&mut self) -> i64 {
        let first = self.byte();
        let (sign, mut size) = if first == b'-' { (-1, 0) } else { (1, i64::from(first - b'0')) };
        while let digit @ b'0'.. = self.byte() {
            size = 10 * size + i64::from(digit - b'0');
        }
        sign * size
    }
}
