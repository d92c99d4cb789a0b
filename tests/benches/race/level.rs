//! Builds the command and its rivals for one level of vectors.

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// All that this processor has
    Native,
    Avx2,
    #[value(name = "sse4.2")]
    Sse42,
}

impl Level {
    pub fn name(self) -> String {
        self.to_possible_value().unwrap().get_name().into()
    }

    /// Returns the command, built as a user would and held to this level, and the rivals, tuned
    /// for it.
    pub fn build(self) -> (PathBuf, PathBuf) {
        let (product_flags, processor) = match self {
            Self::Native => ("", "native"),
            Self::Avx2 => ("--cfg disable_dispatch_avx512", "x86-64-v3"),
            Self::Sse42 => {
                ("--cfg disable_dispatch_avx512 --cfg disable_dispatch_avx2", "x86-64-v2")
            }
        };
        let product = self.cargo("rangekit", "--bin=rangekit", product_flags);
        let rival_flags = format!("-C target-cpu={processor}");
        let rivals = self.cargo("rangekit-tests", "--example=contest", &rival_flags);
        (product.join("rangekit"), rivals.join("examples/contest"))
    }

    /// Builds in a folder for these flags alone, which it returns.
    fn cargo(self, package: &str, target: &str, flags: &str) -> PathBuf {
        let folder =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{package}-{}", self.name()));
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--release", "--package", package, target, "--target-dir"])
            .arg(&folder);
        assert!(cargo.env("RUSTFLAGS", flags).status().unwrap().success());
        folder.join("release")
    }
}
