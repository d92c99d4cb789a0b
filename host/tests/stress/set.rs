//! `gen --set`.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::FAULTY;
use crate::common::{rangekit, run, shell};

/// The limits of a judge, and the comparison.
const JUDGE: &str =
    "ulimit -t 1 && ulimit -v 262144 && \"$1\" \"$2\" <\"$3\" | cmp - \"${3%.in}.out\"";

fn fails_every_bug(problem: &str, bugs: &str) {
    let folder = TempDir::new().unwrap();
    let mut generate = rangekit(&format!("gen {problem} --set"));
    assert_eq!(run(generate.arg(folder.path()), "").0, 0);
    let mut inputs: Vec<PathBuf> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().unwrap() == "in");
    inputs.sort();
    assert!((24..=48).contains(&inputs.len()));
    assert_eq!(run(rangekit(&format!("check {problem} --strict")).args(&inputs), "").0, 0);

    let passes = |bug: &str| {
        let name = format!("{problem}-{bug}");
        inputs.iter().all(|input| run(shell(JUDGE).args([*FAULTY, &name]).arg(input), "").0 == 0)
    };
    assert!(passes("none"));
    for bug in bugs.split(' ') {
        assert!(!passes(bug), "{bug}");
    }
}

#[test]
fn for_progression() {
    fails_every_bug("progression", "overflow past-end slow hog file");
}

#[test]
fn for_polygons() {
    fails_every_bug("polygons", "single overflow parity order");
}

#[test]
fn for_heights() {
    fails_every_bug("heights", "strict last-block room tall threshold offset");
}

#[test]
fn no_file_is_overwritten() {
    let folder = TempDir::new().unwrap();
    let mine = folder.path().join("polygons-07.out");
    fs::write(&mine, "mine").unwrap();
    let outcome = run(rangekit("gen polygons --set").arg(folder.path()), "");
    assert_eq!(outcome, (1, String::new(), format!("error: cannot write {mine:?}: it exists\n")));
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
