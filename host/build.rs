//! Spares each start the loading of `libgcc_s`, a tenth of the time that a small input takes.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
