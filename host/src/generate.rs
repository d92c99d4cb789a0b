//! Random inputs, in the shapes that break real solutions.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use fastrand::Rng;
use rangekit_core::ProgressionIn;

use crate::case::{write_operation, write_start};
use crate::{Case, Failure, Limits, Operation, Task};

/// What an input dwells on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Shape {
    /// Ranges and numbers drawn evenly
    Random,
    /// Ranges of one element
    Points,
    /// Ranges over the whole array
    Whole,
    /// Ranges that end at N
    Tail,
    /// Ranges that start and end at the edges of likely blocks
    Edges,
    /// The largest numbers on long ranges, so that sums pass 32 bits
    Extreme,
    /// Few distinct elements, and thresholds equal to one
    Ties,
    /// Any of the others, operation by operation
    Mixed,
}

/// Everything that decides an input. One plan gives the same bytes on every platform.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The problem.
    pub task: Task,
    /// The ranges of the numbers. N and Q are its largest.
    pub limits: Limits,
    /// What the input dwells on.
    pub shape: Shape,
    /// The seed of every choice.
    pub seed: u64,
}

impl Plan {
    /// A plan with `len` elements, `operations` operations, and the statement's limits otherwise.
    pub fn new(task: Task, len: i64, operations: i64, shape: Shape, seed: u64) -> Self {
        Self { task, limits: Limits { len, operations, ..Limits::of(task) }, shape, seed }
    }

    /// The input, in memory.
    pub fn case(&self) -> Result<Case, Failure> {
        let generator = Generator::new(self)?;
        Ok(Case {
            task: self.task,
            elements: generator.array.iter().collect(),
            operations: generator.collect(),
        })
    }

    /// Writes the input, in memory that does not grow with Q.
    pub fn write(&self, letters: bool, output: &mut dyn Write) -> Result<(), Failure> {
        let (mut generator, mut output) =
            (Generator::new(self)?, BufWriter::with_capacity(1 << 16, output));
        write_start(&mut output, generator.array.iter(), self.limits.operations as u64)
            .and_then(|()| {
                generator.try_for_each(|operation| {
                    write_operation(&mut output, self.task, &operation, letters)
                })
            })
            .and_then(|()| output.flush())
            .map_err(Failure::Output)
    }
}

/// Yields the operations. It draws only 64-bit numbers, so the size of `usize` changes nothing.
struct Generator<'a> {
    plan: &'a Plan,
    rng: Rng,
    /// The sides of the polygons, or the heights as they stand.
    array: ProgressionIn<i64, Vec<u64>>,
    operations_left: i64,
}

impl<'a> Generator<'a> {
    fn new(plan: &'a Plan) -> Result<Self, Failure> {
        let (limits, len, mut rng) =
            (&plan.limits, plan.limits.len as usize, Rng::with_seed(plan.seed));
        let (mut buffer, words) = (Vec::new(), ProgressionIn::<i64, Vec<u64>>::buffer_len(len));
        buffer.try_reserve_exact(words).map_err(|error| {
            Failure::Cannot(format!("hold {len} elements"), io::Error::from(error))
        })?;
        buffer.resize(words, 0);

        let fibonacci = limits.fibonacci();
        let (low, high) = match plan.task {
            Task::Polygons => (0, fibonacci.len() as i64 - 1),
            _ => limits.elements.clone().into_inner(),
        };
        let choices = match plan.shape {
            Shape::Extreme => high - 2..=high,
            Shape::Ties => low..=low + 4,
            _ => low..=high,
        };
        let elements = (0..len).map(|_| rng.i64(choices.clone()));
        let elements = elements.map(|choice| {
            if plan.task == Task::Polygons { fibonacci[choice as usize] } else { choice }
        });
        let mut array =
            ProgressionIn::with_buffer(buffer, len).expect("the buffer has that length");
        array.load(elements).expect("the array has that capacity");
        Ok(Self { plan, rng, array, operations_left: limits.operations })
    }

    fn range(&mut self, shape: Shape) -> (i64, i64) {
        let len = self.plan.limits.len;
        let (a, b) = (self.rng.i64(1..=len), self.rng.i64(1..=len));
        let (a, b) = match shape {
            Shape::Points => (a, a),
            Shape::Whole => (1, len),
            Shape::Tail => (a, len),
            Shape::Edges => (self.edge_near(a), self.edge_near(b)),
            Shape::Extreme => (1 + a / 16, len - b / 16),
            _ => (a, b),
        };
        (a.min(b), a.max(b))
    }

    /// A position at most one away from the end of a block, of a width that people choose.
    fn edge_near(&mut self, position: i64) -> i64 {
        let len = self.plan.limits.len;
        let width = match self.rng.u64(..4) {
            0 | 1 => 1 << self.rng.u64(..=u64::from(len.ilog2())),
            choice => len.isqrt() + choice as i64 - 2,
        };
        ((position + width / 2) / width * width + self.rng.i64(-1..=1)).clamp(1, len)
    }

    fn amount(&mut self, shape: Shape) -> i64 {
        let (low, high) = self.plan.limits.amounts.clone().into_inner();
        match shape {
            // One sign for the whole input, so that the amounts pile up.
            Shape::Extreme if low < 0 && self.plan.seed % 2 == 1 => low,
            Shape::Extreme => high,
            Shape::Ties => self.rng.i64(1..=3).clamp(low, high),
            _ => self.rng.i64(low..=high),
        }
    }

    /// A threshold near the height of one in `range`, so that the answer is seldom all or none.
    fn threshold(&mut self, shape: Shape, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = self.plan.limits.thresholds.clone().into_inner();
        let position = self.rng.i64(range);
        let height = self.element(position);
        match shape {
            Shape::Extreme if self.rng.u64(..2) == 0 => [low, high][self.rng.u64(..2) as usize],
            Shape::Ties => height,
            _ => height + self.rng.i64(-2..=2),
        }
        .clamp(low, high)
    }

    fn element(&self, position: i64) -> i64 {
        self.array.get(position as usize - 1).expect("positions are within the array")
    }
}

impl Iterator for Generator<'_> {
    type Item = Operation;

    fn next(&mut self) -> Option<Operation> {
        self.operations_left = Some(self.operations_left - 1).filter(|&left| left >= 0)?;
        let shape = match (self.plan.shape, Shape::value_variants()) {
            (Shape::Mixed, shapes) => shapes[self.rng.u64(..shapes.len() as u64 - 1) as usize],
            (shape, _) => shape,
        };
        let (left, right) = self.range(shape);
        let position = match shape {
            Shape::Whole => self.rng.i64(left..=right),
            _ => [left, right][self.rng.u64(..2) as usize],
        };
        // The last operation is a query, or the updates before it would never show.
        let is_update = self.rng.u64(..2) == 0 && self.operations_left > 0;
        let mirrors_one_in = if shape == Shape::Extreme { 16 } else { 2 };
        Some(match (self.plan.task, is_update) {
            (Task::Progression, true) => [1, left, right, self.amount(shape), self.amount(shape)],
            (Task::Progression, false) => [2, position, 0, 0, 0],
            (Task::Polygons, true) if self.rng.u64(..mirrors_one_in) == 0 => [2, left, right, 0, 0],
            (Task::Polygons, true) => [1, left, right, self.amount(shape), 0],
            (Task::Polygons, false) => {
                [3, position, self.rng.i64(1..=self.element(position)), 0, 0]
            }
            (Task::Heights, true) => {
                let amount = self.amount(shape);
                // An overflow would take years, and only make thresholds less near.
                self.array.add(left as usize - 1..right as usize, amount, 0).ok();
                [1, left, right, amount, 0]
            }
            (Task::Heights, false) => [2, left, right, self.threshold(shape, left..=right), 0],
        })
    }
}
