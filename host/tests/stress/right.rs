//! What a judge would pass, passes with no flags.

use crate::Hunt;
use crate::common::RANGEKIT;

#[test]
fn a_program_that_reads_only_letters_gets_them() {
    let phrases = ["reads operations as letters", "Passed", "CPU time", "peak memory", "--letters"];
    let hunt = Hunt::of("heights-letters", "").expect(0, &phrases);
    assert_eq!(std::fs::read_dir(&hunt.folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn sleep_is_not_cpu_time() {
    Hunt::of("polygons-nap", "").expect(0, &["Passed"]);
}

#[cfg(unix)]
#[test]
fn the_stack_is_large() {
    Hunt::of("progression-deep", "").expect(0, &["Passed"]);
}

#[cfg(unix)]
#[test]
fn the_memory_of_the_hunt_is_not_charged_to_the_program() {
    Hunt::new("heights --min-n 1000000 --memory 24", &[RANGEKIT, "heights"]).expect(0, &["Passed"]);
}

#[test]
fn rounds_go_through_the_sizes_again() {
    let options = "--min-n 100000 --rounds 2 --seed 18446744073709551615";
    Hunt::new(&format!("polygons {options}"), &[RANGEKIT, "polygons"]).expect(0, &["Passed 24 "]);
}
