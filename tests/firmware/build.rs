//! Links with the memory map of the board that stands for the target, and takes the `uart`
//! program's logic from the README, so that the two cannot differ.

use std::{env, fs};

const README: &str = "../../core/README.md";

fn main() {
    link();
    copy_recipe().expect("the README has a recipe for a UART, which ends with `fn main`");
}

fn copy_recipe() -> Option<()> {
    println!("cargo::rerun-if-changed={README}");
    let readme = fs::read_to_string(README).unwrap();
    let section = readme.split_once("### Feeding it from a UART")?.1;
    let recipe = section.split_once("```rust")?.1.split_once("fn main")?.0;
    fs::write(env::var("OUT_DIR").unwrap() + "/recipe.rs", recipe).unwrap();
    Some(())
}

fn link() {
    let folder = env::var("CARGO_MANIFEST_DIR").unwrap();
    let target = env::var("TARGET").unwrap();
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={folder}/memory/{target}");
    // cortex-m-rt includes `memory.x` itself.
    if target.starts_with("riscv") {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
}
