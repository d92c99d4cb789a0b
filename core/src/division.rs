//! Division of 64 bits by 32.

use core::num::NonZero;

/// `number % divisor`.
#[inline(always)]
pub fn remainder(number: u64, divisor: NonZero<u32>) -> u32 {
    if usize::BITS < 64 {
        long_remainder(number, divisor)
    } else {
        (number % NonZero::<u64>::from(divisor)) as u32
    }
}

/// For a 32-bit processor, where the general routine would cost a kilobyte of flash.
fn long_remainder(number: u64, divisor: NonZero<u32>) -> u32 {
    let top = (number >> 32) as u32 % divisor;
    // Long division by 16-bit digits. With the divisor scaled up, each guess falls short by little.
    let scale = divisor.leading_zeros();
    let low = (number as u32) << scale;
    let divisor = divisor.get() << scale;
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

#[test]
fn long_remainders_are_exact() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..200_000 {
        let divisor = NonZero::new(rng.u32(..) >> rng.u32(..32)).unwrap_or(NonZero::<u32>::MAX);
        let wide = u64::from(divisor.get());
        let number = rng.u64(..) >> rng.u32(..64);
        for number in [number, number / wide * wide, u64::MAX] {
            assert_eq!(u64::from(long_remainder(number, divisor)), number % wide);
        }
    }
}
