//! Finds the element of a given rank, by counting how many reach one guess after another.

use num_traits::One;

use crate::Element;
use crate::bounds::Bounds;
use crate::element::Word;

/// After so many guesses by interpolation that gain little, the rest bisect.
const PATIENCE: u32 = 5;

/// The greatest value that `wanted` of `len` elements reach. They lie within `bounds`.
pub fn select<T: Element>(
    Bounds { mut low, mut high }: Bounds<T>,
    len: usize,
    wanted: usize,
    count_at_least: impl Fn(T) -> usize,
) -> T {
    // How many more than are wanted reach `low`, and how many too few are above `high`.
    let mut surplus = len - wanted;
    let mut shortfall = wanted;
    let mut patience = PATIENCE;
    while low < high {
        let spread = high.minus(low).cast::<T::Size>();
        let step = match patience {
            0 => spread >> 1,
            _ => fraction(spread, 2 * surplus + 1, 2 * (surplus + shortfall)),
        };
        let guess = low.plus(step.min(spread - T::Size::one()).cast()) + T::one();
        let miss = surplus.min(shortfall);
        let count = count_at_least(guess);
        if count >= wanted {
            low = guess;
            surplus = count - wanted;
        } else {
            high = guess - T::one();
            shortfall = wanted - count;
        }
        patience = patience.saturating_sub(u32::from(surplus.min(shortfall) >= miss / 2));
    }
    low
}

/// About `whole * above / below`, where `above` is the less. It is only a guess, so it keeps to
/// the processor's own division, and drops the bits that would not fit.
fn fraction<X: Word>(whole: X, above: usize, below: usize) -> X {
    let spare = above.leading_zeros();
    let dropped =
        (X::WIDTH - whole.leading_zeros()).saturating_sub(spare).min(X::WIDTH - 1) as usize;
    let product = ((whole >> dropped).cast::<u64>() as usize).saturating_mul(above);
    X::wrap((product / below.max(1)) as i64) << dropped
}
