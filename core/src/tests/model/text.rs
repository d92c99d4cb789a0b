//! The model of the text layer is itself, fed one byte at a time: that way no vector reads it.

use rangekit_core::text::{InputError, Parser, Problem};
use rangekit_core::{Heights, Polygons, Progression};

pub const CAPACITY: usize = 3000;

pub type Outcome = (Vec<i64>, Result<(), InputError>);

pub fn problems() -> [Box<dyn Problem>; 3] {
    [
        Box::new(Progression::<i64, CAPACITY>::new()),
        Box::new(Polygons::<CAPACITY>::new()),
        Box::new(Heights::<i64, CAPACITY>::new()),
    ]
}

pub fn solve<'a>(problem: &mut dyn Problem, chunks: impl IntoIterator<Item = &'a [u8]>) -> Outcome {
    let (mut parser, mut answers) = (Parser::new(), Vec::new());
    let fed = chunks
        .into_iter()
        .try_for_each(|chunk| parser.feed(problem, chunk, |answer| answers.push(answer)));
    let ended = fed.and_then(|()| parser.finish(problem, |answer| answers.push(answer)));
    (answers, ended)
}

/// Checks that the outcome does not depend on how `text` is cut, and returns it.
pub fn check(problem: &mut dyn Problem, text: &[u8]) -> Outcome {
    let expected = solve(problem, text.chunks(1));
    for size in [2, 7, 67, 200, usize::MAX] {
        assert_eq!(
            solve(problem, text.chunks(size)),
            expected,
            "in chunks of {size}: {}",
            text.escape_ascii()
        );
    }
    if let Err(error) = &expected.1 {
        let message = error.to_string();
        assert!(message.len() < 400 && !message.contains(char::is_control), "{message:?}");
    }
    expected
}
