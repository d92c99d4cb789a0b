//! Runs a test once for each instruction set that the machine has.

#[cfg(vectors)]
use fearless_simd::Level;

#[cfg(vectors)]
pub fn on_every_level(test: impl Fn()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        println!("on {level:?}");
        crate::simd::FORCED.set(Some(level));
        test();
    }
}

#[cfg(not(vectors))]
pub fn on_every_level(test: impl Fn()) {
    test();
}
