//! What every kernel stands on. A *kernel* is an innermost loop, written once for processors with
//! vectors and once, plainly, for the rest.
//!
//! A kernel takes a [`Simd`] token, which only [`dispatch`] hands out. All that lies between the
//! two is forced inline, so that it is compiled for each instruction set.

#[cfg(not(vectors))]
pub(crate) use plain::*;
#[cfg(vectors)]
pub(crate) use vector::*;

#[cfg(not(vectors))]
mod plain {
    pub const LINKS_PANICS: bool = false;

    pub trait Simd: Copy {}
    impl Simd for () {}

    pub trait Lane {}
    impl<T> Lane for T {}

    macro_rules! dispatch {
        ($simd:pat => $body:expr) => {{
            let $simd = ();
            $body
        }};
    }
    pub(crate) use dispatch;

    pub fn prefetch<X>(_values: &[X], _index: usize) {}
}

#[cfg(vectors)]
mod vector {
    pub use fearless_simd::Simd;
    use fearless_simd::{Level, SimdInt, SimdIntElement, i16x8, i16x16, i32x8, i64x4, i64x8};

    /// Vector kernels index as usual, since they run only where there is an operating system.
    pub const LINKS_PANICS: bool = true;

    /// An integer that vectors can hold.
    pub trait Lane: SimdIntElement {
        /// A vector of 4 to 16 lanes, as near to the processor's own as that allows.
        type Row<S: Simd>: SimdInt<S, Element = Self>;
        /// A vector of eight lanes.
        type Eight<S: Simd>: SimdInt<S, Element = Self>;
    }

    impl Lane for i16 {
        type Row<S: Simd> = i16x16<S>;
        type Eight<S: Simd> = i16x8<S>;
    }

    impl Lane for i32 {
        type Row<S: Simd> = S::i32s;
        type Eight<S: Simd> = i32x8<S>;
    }

    impl Lane for i64 {
        type Row<S: Simd> = i64x4<S>;
        type Eight<S: Simd> = i64x8<S>;
    }

    /// Runs `$body` compiled for the best instruction set that the processor has.
    macro_rules! dispatch {
        ($simd:pat => $body:expr) => {
            fearless_simd::dispatch!($crate::simd::level(), $simd => $body)
        };
    }
    pub(crate) use dispatch;

    #[cfg(test)]
    thread_local! {
        pub static FORCED: core::cell::Cell<Option<Level>> = const { core::cell::Cell::new(None) };
    }

    #[inline(always)]
    pub fn level() -> Level {
        #[cfg(test)]
        if let Some(level) = FORCED.get() {
            return level;
        }
        Level::new()
    }

    /// Hints that `values[index]`, if there is one, will be needed soon.
    #[inline(always)]
    pub fn prefetch<X>(values: &[X], index: usize) {
        let _address = values.as_ptr().wrapping_add(index);
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, unused_unsafe, reason = "the intrinsic is unsafe in some versions")]
        // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
        unsafe {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_address.cast());
        }
    }

    /// Eight lanes, with all ones from `first` on. A load is cheaper than a comparison.
    #[inline(always)]
    pub fn from_lane<T: bytemuck::Pod>(first: usize) -> &'static [T] {
        static STEP: [[u64; 8]; 2] = [[0; 8], [u64::MAX; 8]];
        let lanes: &[T] = bytemuck::must_cast_slice(STEP.as_flattened());
        &lanes[lanes.len() / 2 - first..][..8]
    }
}
