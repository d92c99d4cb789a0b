//! A test set: inputs and their answers, as pairs of files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::ladder;
use crate::statement::Statement;
use crate::{Failure, Input, solve};

/// The input and the answers of the case `name`, as `oj test` names them.
pub fn pair(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}

pub fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// Writes the whole set or, if one of its names is taken, nothing.
pub fn write<S: Statement>(folder: &Path, seed: u64, letters: bool) -> Result<(), Failure> {
    let plans = ladder::test_set::<S>(seed);
    let names = (1..=plans.len()).map(|number| format!("{}-{number:02}", S::NAME));
    let pairs: Vec<_> = names.map(|name| pair(folder, &name)).collect();
    if let Some(taken) = pairs.iter().flatten().find(|path| !is_free(path)) {
        return Err(cannot_write(taken, io::Error::new(ErrorKind::AlreadyExists, "it exists")));
    }
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    for (plan, [input, answers]) in plans.iter().zip(&pairs) {
        create(input, |file| plan.write::<S>(letters, file))?;
        create(answers, |file| solve::run::<S>(Input::open(input)?, file))?;
    }
    Ok(())
}

/// Fills a new file, and leaves none that is half written.
pub fn create(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let filled = fill(&mut File::create_new(path).map_err(|error| cannot_write(path, error))?);
    filled.map_err(|failure| {
        fs::remove_file(path).ok();
        match failure {
            Failure::Output(error) => cannot_write(path, error),
            other => other,
        }
    })
}

fn cannot_write(path: &Path, error: io::Error) -> Failure {
    Failure::Cannot(format!("write {path:?}"), error)
}
