//! A `gen` command that has been released gives the same bytes for good.

mod common;

use common::{PROBLEMS, generate};

const OPTIONS: [&str; 4] = [
    "--n 1 --q 1",
    "--n 2 --q 40 --seed 1 --letters",
    "--n 999 --q 500 --seed 2",
    "--n 70001 --q 3000 --seed 18446744073709551615 --letters",
];

/// The upper half of the 64-bit FNV-1a hash.
fn checksum(text: &str) -> u32 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    (text.bytes().fold(0xcbf2_9ce4_8422_2325, mix) >> 32) as u32
}

#[test]
fn every_shape_keeps_its_bytes() {
    for (shape, checksums) in [
        ("random", [0x39503cb6, 0xe0d7f6ba, 0x5f587a82]),
        ("points", [0x8a2d0a41, 0xe23bf922, 0x64ebf704]),
        ("whole", [0xbdf9e463, 0xc8e1d4da, 0xa1ab373a]),
        ("tail", [0xa4a9941d, 0x45cec809, 0x248ae64f]),
        ("edges", [0x7cd4208b, 0x7a387857, 0x0fc6863f]),
        ("extreme", [0xe4e926f0, 0x8d725057, 0xd5c5d7ab]),
        ("ties", [0x1b2c36fb, 0xac9863cd, 0xec838c4c]),
        ("mixed", [0x2f5ccdab, 0x31b33b0c, 0x25d36016]),
    ] {
        let inputs = |problem| {
            OPTIONS.map(|options| generate(&format!("{problem} --shape {shape} {options}")))
        };
        assert_eq!(
            PROBLEMS.map(|problem| checksum(&inputs(problem).concat())),
            checksums,
            "{shape}"
        );
    }
}

#[test]
fn the_defaults_keep_their_bytes() {
    assert_eq!(
        PROBLEMS.map(|problem| checksum(&generate(problem))),
        [0x066d5d64, 0xb1eaf582, 0x1308b2bf]
    );
}
