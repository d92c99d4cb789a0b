//! Each bug gets its verdict with no flags, and a small case.

use std::fs;

use tempfile::TempDir;

use crate::common::{rangekit, run};
use crate::{FAULTY, Hunt, numbers, problem_of};

const WRONG: &str = "Wrong answer to query 1,";

/// Checks that `bug` is caught with `phrases` and saved as a valid case, which it returns.
fn catch(bug: &str, phrases: &[&str]) -> String {
    let hunt = Hunt::of(bug, "").expect(1, phrases);
    let problem = problem_of(bug);
    let input = hunt.read(&format!("test/{problem}-1.in"));
    assert_eq!(run(&mut rangekit(&format!("check {problem} --strict")), &input).0, 0);
    assert_eq!(run(&mut rangekit(problem), &input).1, hunt.read(&format!("test/{problem}-1.out")));
    input
}

#[track_caller]
fn assert_at_most(input: &str, most_elements: i64, most_operations: i64) {
    let header = numbers(input.lines().next().unwrap());
    assert!(header[0] <= most_elements && header[1] <= most_operations, "{header:?}");
}

#[test]
fn bugs_that_a_small_input_shows_are_shrunk() {
    for (bug, verdict, most_elements, most_operations) in [
        ("progression-past-end", "crashed", 1, 1),
        ("polygons-single", "a tree needs two leaves", 1, 1),
        ("polygons-overflow", WRONG, 1, 4),
        ("polygons-parity", WRONG, 1, 2),
        ("polygons-order", WRONG, 2, 3),
        ("heights-strict", WRONG, 1, 1),
        ("heights-last-block", WRONG, 7, 1),
    ] {
        assert_at_most(&catch(bug, &[verdict, "Shrunk to"]), most_elements, most_operations);
    }
}

#[test]
fn an_overflow_is_named_and_shrunk_on_a_longer_array() {
    assert_at_most(&catch("progression-overflow", &[WRONG, "multiple of 2^32"]), 100_000, 300);
}

#[test]
fn a_threshold_follows_its_element() {
    assert_at_most(&catch("heights-offset", &[WRONG]), 4096, 2);
}

#[test]
fn too_few_blocks_crash_just_under_the_largest_size() {
    catch("heights-room", &["crashed"]);
}

#[test]
fn the_tallest_heights_are_reached() {
    catch("heights-tall", &[WRONG]);
}

#[test]
fn thresholds_far_above_the_heights_are_tried() {
    assert_at_most(&catch("heights-threshold", &[WRONG]), 1, 1);
}

#[cfg(unix)]
#[test]
fn too_much_memory_fails() {
    catch("progression-hog", &["too much memory", "--memory is 256"]);
}

#[cfg(unix)]
#[test]
fn a_saved_time_out_still_times_out() {
    let input = catch("progression-slow", &["timed out", "CPU time"]);
    let mut rerun = crate::common::shell("ulimit -t 1 && \"$1\" progression-slow; exit");
    assert!(run(rerun.arg(*FAULTY), input).0 > 128);
}

#[test]
fn only_a_program_that_never_reads_is_asked_about_freopen() {
    catch("polygons-file", &["printed:  nothing", "freopen"]);
    assert!(!Hunt::of("polygons-single", "").report.contains("freopen"));
}

#[test]
fn the_spelling_is_named_unless_it_is_forced() {
    Hunt::of("heights-strict", "").expect(1, &["reads operations as digits"]);
    Hunt::of("heights-file", "").expect(1, &["fails the sample in either spelling"]);
    if cfg!(unix) {
        let wrong_in_letters = ["sed", "-n", "s/^A.*/-1/p"];
        Hunt::new("heights", &wrong_in_letters).expect(1, &["as letters", "printed:  -1"]);
    }
    let forced = Hunt::of("heights-none", "--letters").expect(1, &["--letters\n", "    M 1 1 "]);
    assert!(!forced.report.contains("sample"));
}

#[test]
fn a_hunt_can_go_past_the_smallest_sizes() {
    Hunt::of("heights-strict", "--min-n 5").expect(1, &["Shrunk to N = 5, Q = 1:"]);
    Hunt::of("heights-strict", "--min-n 1000001").expect(2, &["at most 1000000"]);
}

#[test]
fn a_seed_gives_other_inputs_which_gen_repeats() {
    let first_failure = |options| {
        let report = Hunt::of("polygons-order", options).report;
        let command = report.lines().next().unwrap().strip_prefix("Failed on: rangekit ").unwrap();
        let input = run(&mut rangekit(command), "").1;
        let printed = run(std::process::Command::new(*FAULTY).arg("polygons-order"), &input);
        assert_ne!(printed, run(&mut rangekit("polygons"), &input));
        input
    };
    assert_eq!(first_failure(""), first_failure("--seed 0"));
    assert_ne!(first_failure(""), first_failure("--seed 1"));
}

#[test]
fn the_report_shows_the_case_and_no_file_is_overwritten() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("test")).unwrap();
    fs::write(folder.path().join("test/heights-1.out"), "mine").unwrap();
    let phrases = ["query 1, on line 3: 2 1 1 1\n  expected: 1\n  printed:  0\n", "heights-2.in"];
    let hunt = Hunt::within(folder, "heights", &[&FAULTY, "heights-strict"]).expect(1, &phrases);
    assert_eq!(hunt.read("test/heights-1.out"), "mine");
}

#[test]
fn a_command_is_never_given_to_a_shell() {
    Hunt::new("heights", &["echo 1; echo 2"])
        .expect(1, &["error: cannot run \"echo 1; echo 2\": "]);
}
