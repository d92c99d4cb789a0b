//! Times each public call, one at a time, beside `ac-library-rs` and `ftree`.

mod elements;
mod heights;
mod polygons;
mod progression;
mod queries;

use divan::Bencher;
use rangekit_core::{Array, Buffer, Kind};
use rangekit_tests::{Case, Operation, Problem, Solution, Values, Workload};

const SIZES: [usize; 3] = [1000, 100_000, 10_000_000];
const SAMPLES: u32 = 100;
const CALLS_A_SAMPLE: u32 = 1000;

type Subject<K> = Array<K, Buffer<K, Vec<u64>>>;

fn main() {
    divan::main();
}

fn loaded<K: Kind>(elements: impl ExactSizeIterator<Item = K::Element>) -> Subject<K> {
    let mut subject =
        Subject::with_buffer(vec![0; Subject::<K>::buffer_len(elements.len())], elements.len())
            .unwrap();
    subject.load(elements).unwrap();
    subject
}

/// Random operations, of which those with the codes `timed` come together and are timed.
struct Calls {
    case: Case,
    timed: &'static [i64],
}

impl Calls {
    fn new(problem: Problem, len: usize, timed: &'static [i64]) -> Self {
        let count = (SAMPLES * CALLS_A_SAMPLE) as usize * if timed.len() == 1 { 5 } else { 1 };
        let mut workload = Workload::new(problem, len, count);
        if problem == Problem::Heights {
            workload.values = Values::Level;
        }
        let mut case = workload.case();
        if let &[code] = timed {
            // Updates come first, so that queries have something to find and to check.
            let (mut chosen, mut others): (Vec<_>, Vec<_>) =
                case.operations.iter().partition(|op| op[0] == code);
            chosen.truncate((SAMPLES * CALLS_A_SAMPLE) as usize);
            others.truncate(2000);
            case.operations = [chosen, others].concat();
            case.operations.sort_by_key(|op| op[0]);
        }
        Self { case, timed }
    }

    /// Runs every operation through `call`, and holds the answers to those of `Oracle`.
    fn time<Oracle: Solution>(
        &self,
        bencher: Bencher,
        mut call: impl FnMut(Operation) -> Option<i64>,
    ) {
        let mut operations = self.case.operations.iter().copied();
        let mut answers = Vec::with_capacity(operations.len());
        let untimed = operations.clone().position(|op| self.timed.contains(&op[0])).unwrap();
        answers.extend(operations.by_ref().take(untimed).filter_map(&mut call));
        bencher.bench_local(|| {
            answers.extend(call(operations.next().expect("the samples are as set")))
        });
        answers.extend(operations.filter_map(call));
        assert!(answers == Oracle::answers(&self.case.elements, &self.case.operations));
    }
}

/// Declares a benchmark of each name, which gives `$run` the codes of the operations to time.
macro_rules! benchmarks {
    ($run:ident: $($name:ident $codes:expr),+) => {$(
        #[divan::bench(args = crate::SIZES, sample_count = crate::SAMPLES, sample_size = crate::CALLS_A_SAMPLE)]
        fn $name(bencher: divan::Bencher, len: usize) {
            $run(bencher, &crate::Calls::new(PROBLEM, len, &$codes));
        }
    )+};
}
use benchmarks;

/// The indices of the positions `left` to `right`.
fn range(left: i64, right: i64) -> std::ops::Range<usize> {
    left as usize - 1..right as usize
}
