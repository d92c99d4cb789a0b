//! Kernels whose faults the structures could hide, held to the standard library.

use fastrand::Rng;

use super::levels::on_every_level;
use crate::kernel::{self, BLOCK, Sorted, dispatch};

#[test]
fn keys_are_sorted_and_ranked() {
    on_every_level(|| {
        let rng = &mut Rng::with_seed(2);
        for most in [1, 50, 3000, u16::MAX] {
            let (mut keys, mut sorted) = ([0; BLOCK], bytemuck::zeroed::<Sorted>());
            for again in [false, true] {
                keys.fill_with(|| rng.u16(..=most));
                dispatch!(simd => kernel::sort(simd, &keys, &mut sorted, again));
                keys.sort_unstable();
                assert_eq!(sorted[..BLOCK], keys);
                for key in keys.iter().flat_map(|&key| [key, key.saturating_add(1)]) {
                    let expected = keys.partition_point(|&other| other < key).min(BLOCK - 1);
                    assert_eq!(dispatch!(simd => kernel::rank(simd, &sorted, key)), expected);
                }
            }
        }
    });
}

#[test]
fn remainders_are_exact() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200_000 {
        let divisor = (rng.u32(..) >> rng.u32(..32) | 1 << rng.u32(..32)) >> rng.u32(..32) | 1;
        let number = rng.u64(..) >> rng.u32(..64);
        for number in [number, number / u64::from(divisor) * u64::from(divisor), u64::MAX] {
            assert_eq!(u64::from(kernel::remainder(number, divisor)), number % u64::from(divisor));
        }
    }
}
