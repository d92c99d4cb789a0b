//! Kernels for processors with vectors, from SSE2 to AVX-512 and NEON.

mod blocks;
mod decimal;
mod digits;
mod scan;
mod sort;
mod tally;
mod tree;

use core::ops::BitAnd;

use fearless_simd::{Level, SimdBase, SimdElement, SimdFrom, i32x8, i64x8};

use crate::Element;
pub use blocks::{classify, raise};
pub use decimal::print;
pub use digits::{add, count_below};
pub use fearless_simd::Simd;
pub use scan::{TOKEN_SPILL, scan};
pub use sort::{rank, sort};
pub use tally::Tally;
pub use tree::{add_line, add_ramp, compose};

pub const FAN_OUT: usize = 8;
/// The 16-bit digits in a vector.
const ROW: usize = 32;

pub const BLOCK: usize = ROW * ROW;
pub const NARROW_BLOCK: usize = 8 * ROW;
pub const GROUP: usize = 16;
pub const RELATIVE_FRAMES: bool = true;
pub const ADDS_WHOLE_BLOCKS: bool = true;
pub const BATCH: usize = 256;
pub const SORT_COST: usize = 56;
pub const RESORT_COST: usize = SORT_COST;
pub const TOKENS: usize = 1024;

/// The last key of each row follows the rows, so that a search loads only two vectors.
pub type Sorted = [u16; BLOCK + ROW];

/// A type that eight-lane vectors can hold.
pub trait Lane: SimdElement {
    type Eight<S: Simd>: SimdBase<S, Element = Self> + BitAnd<Output = Self::Eight<S>>;
}

impl Lane for i32 {
    type Eight<S: Simd> = i32x8<S>;
}

impl Lane for i64 {
    type Eight<S: Simd> = i64x8<S>;
}

/// Runs `$body` compiled for the best instruction set that the processor has.
macro_rules! dispatch {
    ($simd:pat => $body:expr) => {
        fearless_simd::dispatch!($crate::kernel::level(), $simd => $body)
    };
}
pub(crate) use dispatch;

#[inline(always)]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = crate::tests::levels::FORCED.get() {
        return level;
    }
    Level::new()
}

#[inline(always)]
pub fn remainder(number: u64, divisor: u32) -> u32 {
    number.checked_rem(divisor.into()).unwrap_or(0) as u32
}

#[inline(always)]
pub fn prefetch<X>(values: &[X], index: usize) {
    let _address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, unused_unsafe, reason = "the intrinsic is unsafe in some Rust versions")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

type Eight<T, S> = <T as Lane>::Eight<S>;

#[inline(always)]
fn splat<T: Lane, S: Simd>(simd: S, value: T) -> Eight<T, S> {
    SimdFrom::simd_from(simd, value)
}

#[inline(always)]
fn load<T: Lane, S: Simd>(simd: S, values: &[T]) -> Eight<T, S> {
    SimdBase::from_slice(simd, values)
}

/// All ones in the lanes from `first` on. A load is cheaper than a broadcast and a comparison.
#[inline(always)]
fn from_lane<T: Element, S: Simd>(simd: S, first: usize) -> Eight<T, S> {
    static STEP: [[u64; 8]; 2] = [[0; 8], [u64::MAX; 8]];
    let lanes: &[T] = bytemuck::must_cast_slice(STEP.as_flattened());
    load(simd, &lanes[lanes.len() / 2 - first..][..8])
}
