//! Links with the memory map of the board that stands for the target.

use std::env;

fn main() {
    let (folder, target) = (env::var("CARGO_MANIFEST_DIR").unwrap(), env::var("TARGET").unwrap());
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={folder}/memory/{target}");
    // cortex-m-rt includes `memory.x` itself.
    if target.starts_with("riscv") {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
}
