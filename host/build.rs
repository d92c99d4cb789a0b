//! Links the command statically on Linux where the C library allows it. Loading shared libraries
//! takes a fifth of the time of a small input, and over a megabyte.
//!
//! `-C target-feature=+crt-static` would do this, but a package cannot ask for it. So the linker
//! is shown scripts that stand in for the shared libraries and name their archives.

use std::env::var;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

const STAND_INS: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const ARCHIVES: [&str; 4] = ["libc.a", "libm.a", "libgcc.a", "libgcc_eh.a"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native_glibc = var("TARGET") == var("HOST")
        && var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    if let (true, Ok(folder)) =
        (is_native_glibc && ARCHIVES.iter().chain(&["rcrt1.o"]).all(is_installed), var("OUT_DIR"))
    {
        for name in STAND_INS {
            fs::write(format!("{folder}/lib{name}.so"), format!("GROUP({})", ARCHIVES.join(" ")))?;
        }
        println!("cargo::rustc-link-arg-bins=-L{folder}");
        println!("cargo::rustc-link-arg-bins=-static-pie");
    }
    Ok(())
}

fn is_installed(file: &&str) -> bool {
    let found = Command::new("cc").arg(format!("-print-file-name={file}")).output();
    found.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_absolute())
}
