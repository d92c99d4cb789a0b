//! Division on a 32-bit processor.

/// `number % divisor`, or 0 for a divisor of 0. The general routine would cost a kilobyte of flash.
pub fn remainder(number: u64, divisor: u32) -> u32 {
    let Some(top) = ((number >> 32) as u32).checked_rem(divisor) else { return 0 };
    // Long division by 16-bit digits. With the divisor scaled up, each guess falls short by little.
    let scale = divisor.leading_zeros();
    let (low, divisor) = ((number as u32) << scale, divisor << scale);
    let bring_down = |rest: u32, digit: u32| {
        let guess = rest / ((divisor >> 16) + 1);
        let mut rest =
            (u64::from(rest) << 16 | u64::from(digit)) - u64::from(guess) * u64::from(divisor);
        while rest >= divisor.into() {
            rest -= u64::from(divisor);
        }
        rest as u32
    };
    let high = top << scale | (number as u32) >> 1 >> (31 - scale);
    bring_down(bring_down(high, low >> 16), low & 0xffff) >> scale
}
