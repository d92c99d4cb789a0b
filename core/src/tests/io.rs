//! The runner, between readers and writers that misbehave.

use std::cell::RefCell;

use embedded_io::{ErrorKind, ErrorType, Read, Write};

use super::model::text::problems;
use crate::text::{RunError, Runner, Until};

const INPUT: &[u8] = b"2 3\n7 -80\n2 1\n2 2\n2 1\n";
const OUTPUT: &[u8] = b"7\n-80\n7\n";

type Outcome = Result<(), RunError<ErrorKind, ErrorKind>>;

/// Both ends of a connection. `behave` is given the number of each call, and returns how many
/// bytes that call may move.
struct Wire<'a> {
    behave: &'a dyn Fn(usize) -> Result<usize, ErrorKind>,
    calls: usize,
    input: &'a [u8],
    written: Vec<u8>,
    flushed: usize,
}

impl Wire<'_> {
    fn call(&mut self) -> Result<usize, ErrorKind> {
        self.calls += 1;
        (self.behave)(self.calls - 1)
    }
}

#[derive(Clone, Copy)]
struct End<'a, 'b>(&'a RefCell<Wire<'b>>);

impl ErrorType for End<'_, '_> {
    type Error = ErrorKind;
}

impl Read for End<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let mut wire = self.0.borrow_mut();
        assert_eq!(wire.flushed, wire.written.len(), "a read must not keep answers waiting");
        let count = wire.call()?.clamp(1, buffer.len());
        Ok(wire.input.read(&mut buffer[..count]).unwrap())
    }
}

impl Write for End<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let mut wire = self.0.borrow_mut();
        let count = wire.call()?.min(bytes.len());
        wire.written.extend(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        let mut wire = self.0.borrow_mut();
        wire.call()?;
        wire.flushed = wire.written.len();
        Ok(())
    }
}

fn run<'a>(
    input: &'a [u8],
    until: Until,
    behave: &'a dyn Fn(usize) -> Result<usize, ErrorKind>,
) -> (Outcome, Wire<'a>) {
    let wire = RefCell::new(Wire { behave, calls: 0, input, written: Vec::new(), flushed: 0 });
    let outcome = Runner::new().run(
        &mut *problems()[0],
        End(&wire),
        End(&wire),
        &mut vec![0; 1 << 18],
        until,
    );
    (outcome, wire.into_inner())
}

/// What the progression solver writes for `input`.
pub fn output_of(input: &[u8]) -> String {
    let (outcome, wire) = run(input, Until::EndOfInput, &|_| Ok(usize::MAX));
    assert_eq!(outcome, Ok(()));
    String::from_utf8(wire.written).unwrap()
}

#[test]
fn short_and_interrupted_calls_lose_nothing() {
    for (size, period) in [(1, 2), (2, 3), (5, 4), (99, 2)] {
        let behave = |call| if call % period == 0 { Err(ErrorKind::Interrupted) } else { Ok(size) };
        let (outcome, wire) = run(INPUT, Until::EndOfInput, &behave);
        assert_eq!((outcome, &wire.written[..wire.flushed]), (Ok(()), OUTPUT));
    }
}

#[test]
fn an_error_at_any_call_is_reported_and_ends_the_run() {
    let calls = run(INPUT, Until::EndOfInput, &|_| Ok(1)).1.calls;
    for failing in 0..calls {
        let behave = |call| if call == failing { Err(ErrorKind::Other) } else { Ok(1) };
        let (outcome, wire) = run(INPUT, Until::EndOfInput, &behave);
        assert!(OUTPUT.starts_with(&wire.written) && wire.calls == failing + 1);
        if outcome != Err(RunError::Write(ErrorKind::Other)) {
            assert_eq!(outcome, Err(RunError::Read(ErrorKind::Other)));
            let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(
                lines(&wire.written),
                lines(&INPUT[..INPUT.len() - wire.input.len()]).saturating_sub(2)
            );
        }
    }
}

#[test]
fn nothing_is_written_after_a_failed_write() {
    let input = format!("1 40000\n1234567\n{}", "2 1\n".repeat(40_000));
    let (outcome, wire) = run(input.as_bytes(), Until::EndOfInput, &|call| {
        Ok(if call == 1 { 0 } else { usize::MAX })
    });
    assert_eq!((outcome.unwrap_err(), wire.calls), (RunError::WriteZero, 2));
    assert_eq!(output_of(input.as_bytes()), "1234567\n".repeat(40_000));
}

#[test]
fn an_empty_buffer_is_not_the_end_of_input() {
    let outcome =
        Runner::new().run(&mut *problems()[0], INPUT, &mut [0; 9][..], &mut [], Until::EndOfInput);
    assert_eq!(outcome.unwrap_err().to_string(), "the buffer to read into is empty");
}

#[test]
fn runs_that_end_with_their_last_operation_lose_nothing() {
    let inputs = "0 0\n1 1\n5\n2 1 1 1\n11 1\n1 1 1 1 1 1 1 1 1 1 1\n2 1 11 1\n1 1\n5\n2 1 2 1\n";
    for line_end in ["\n", "\r\n", "\r", " \n", " "] {
        for size in 1..=100 {
            let text = inputs.replace('\n', line_end);
            let mut input = text.as_bytes();
            let mut runner = Runner::new();
            let mut run = || {
                let mut output = [0; 3];
                let buffer = &mut vec![0; size];
                let heights = &mut crate::Heights::<i32, 11>::new();
                let outcome =
                    runner.run(heights, &mut input, &mut output[..], buffer, Until::LastOperation);
                outcome.map(|()| output).map_err(|error| error.to_string())
            };
            assert_eq!([run(), run(), run()], [Ok([0; 3]), Ok(*b"1\n\0"), Ok(*b"11\n")]);
            let line = if line_end == " " { 1 } else { 3 };
            assert_eq!(run(), Err(format!("line {line}: R is 2, but the array has 1 element")));
        }
    }
}

#[test]
fn a_run_can_end_with_its_last_operation() {
    let input = [INPUT, b"more"].concat();
    let (outcome, wire) = run(&input, Until::LastOperation, &|_| Ok(99));
    assert_eq!((outcome, wire.input, &*wire.written), (Ok(()), &b"more"[..], OUTPUT));
    let (outcome, wire) = run(&input, Until::EndOfInput, &|_| Ok(99));
    assert!(matches!(outcome, Err(RunError::Input(_))) && wire.written == OUTPUT);
}
