//! Sets `cfg(vectors)` if the `simd` feature is on and the target has vector kernels, and refuses
//! a target that the crate cannot serve.

fn main() {
    let is = |name: &str, values: &[&str]| {
        let setting = std::env::var(name).unwrap_or_default();
        setting.split(',').any(|value| values.contains(&value))
    };
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(vectors)");
    if is("CARGO_CFG_TARGET_POINTER_WIDTH", &["16"]) {
        println!("cargo::error=16-bit targets are not supported: sizes are reckoned in 32 bits");
    }
    // The condition on `fearless_simd` in `Cargo.toml`.
    if is("CARGO_FEATURE_SIMD", &["1"])
        && is("CARGO_CFG_TARGET_FAMILY", &["unix", "windows"])
        && is("CARGO_CFG_TARGET_ENDIAN", &["little"])
        && is("CARGO_CFG_TARGET_ARCH", &["x86_64", "aarch64"])
    {
        println!("cargo::rustc-cfg=vectors");
    }
}
