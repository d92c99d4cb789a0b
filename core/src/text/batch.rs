//! Runs the operations among some tokens, as far as they are well formed.

use super::kernel::Tokens;
use super::record::RECORD;
use super::{Form, Outcome, Record, Rejection, Syntax};
use crate::invariant::InBounds;
use crate::sizes::WINDOW;

/// How many operations ahead of the running one memory is asked for.
const LOOKAHEAD: usize = 12;
/// Arrays up to this long stay in the cache, and need no looking ahead.
const CACHED_LEN: usize = 1 << 16;

/// Operations that have been read together. See [`Problem::apply_all`](super::Problem::apply_all).
#[derive(Debug)]
pub struct Batch<'a> {
    pub(super) tokens: Tokens<'a>,
    /// As in the grammar: the layout, N, and the operations still to run.
    pub(super) by_lines: bool,
    pub(super) len: usize,
    pub(super) left: u64,
    /// Room for an answer to each operation, and how much of it has been filled.
    pub(super) answers: &'a mut [i64],
    pub(super) answered: usize,
    /// How many tokens have been used, and whether the operation after them was refused.
    pub(super) used: usize,
    pub(super) verdict: Result<(), Rejection>,
}

impl Batch<'_> {
    /// Runs the operations through `apply`, which does as `Problem::apply`.
    #[inline(always)]
    pub(super) fn run<P: ?Sized>(
        &mut self,
        syntax: &Syntax,
        problem: &mut P,
        prefetch: impl Fn(&P, i64),
        apply: impl Fn(&mut P, usize, Record) -> Outcome,
    ) {
        if WINDOW == 0 {
            // No batch is ever made, but a trait object would link this all the same.
            return;
        }
        // Copies, which can stay in registers.
        let Self { tokens, by_lines, len, mut left, mut answered, used: mut next, .. } = *self;
        let mut ahead = next;
        let mut due = LOOKAHEAD;
        while left > 0
            && let Some((code, form, record)) = operation_at(&tokens, next, syntax)
        {
            let end = next + form.tokens();
            if end > tokens.len
                || tokens.numbers_among(next + 1..end) < end - next - 1
                || by_lines && !tokens.ends_line(end - 1)
            {
                break;
            }
            while len > CACHED_LEN && due > 0 {
                if let Some((_, form, record)) = operation_at(&tokens, ahead, syntax) {
                    // A branch on the kind of operation would cost more than a needless prefetch.
                    prefetch(problem, record.number(1));
                    prefetch(problem, record.number(2));
                    ahead += form.tokens();
                }
                due -= 1;
            }
            due = 1;
            match apply(problem, code, record) {
                Ok(Some(value)) => {
                    *self.answers.at_mut(answered) = value;
                    answered += 1;
                }
                Ok(None) => {}
                Err(rejection) => {
                    self.verdict = Err(rejection);
                    break;
                }
            }
            left -= 1;
            next = end;
        }
        self.left = left;
        self.answered = answered;
        self.used = next;
    }
}

/// The code, the form and the numbers of the operation that starts at token `index`.
#[inline(always)]
fn operation_at<'a>(
    tokens: &Tokens<'a>,
    index: usize,
    syntax: &Syntax,
) -> Option<(usize, &'static Form, Record<'a>)> {
    let numbers = tokens.values.get(index..)?.first_chunk::<RECORD>()?;
    // A letter has the value 0.
    let code = if numbers[0] == 0 { syntax.code_of(tokens.last_byte(index)) } else { numbers[0] };
    Some((code as usize, syntax.form(code)?, Record(numbers)))
}
