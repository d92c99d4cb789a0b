//! Tells the user what the hunt found, and saves a failing case.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use super::verdict::{Trial, Verdict};
use crate::{Case, Failure, Plan, Shape};

/// Where `oj test` looks.
const FOLDER: &str = "test";
const SHOWN_LINES: usize = 24;
const SHOWN_COLUMNS: usize = 100;

/// The arguments with which `gen` writes the input of `plan`.
pub fn describe(plan: &Plan) -> String {
    let shape = plan.shape.to_possible_value().expect("no shape is hidden");
    let (len, operations) = (plan.limits.len, plan.limits.operations);
    format!(
        "{} --n {len} --q {operations} --shape {} --seed {}",
        plan.task.name(),
        shape.get_name(),
        plan.seed
    )
}

pub fn size(case: &Case) -> String {
    format!("N = {}, Q = {}", case.elements.len(), case.operations.len())
}

pub fn success(output: &mut dyn Write, plans: &[Plan], times: &[Duration]) -> io::Result<()> {
    let (Some(largest), Some((time, slowest))) =
        (plans.last(), times.iter().zip(plans).max_by_key(|&(time, _)| time))
    else {
        return Ok(());
    };
    let (count, shapes, limits) = (plans.len(), Shape::value_variants().len(), &largest.limits);
    writeln!(
        output,
        "Passed {count} inputs in {shapes} shapes, up to N = {}, Q = {}.",
        limits.len, limits.operations
    )?;
    writeln!(
        output,
        "The slowest run took {:.3} s, on: rangekit gen {}",
        time.as_secs_f64(),
        describe(slowest)
    )
}

pub fn failure(
    output: &mut dyn Write,
    plan: &Plan,
    trial: &Trial,
    letters: bool,
) -> Result<(), Failure> {
    // Shown even if it cannot be saved. A reader that goes away must not turn this into a pass.
    explain(output, plan, trial, letters).ok();
    let stem = save(trial)
        .map_err(|error| Failure::Cannot(format!("save the case in {FOLDER:?}"), error))?;
    writeln!(output, "\nSaved as {0}.in and {0}.out", stem.display()).ok();
    Ok(())
}

fn explain(output: &mut dyn Write, plan: &Plan, trial: &Trial, letters: bool) -> io::Result<()> {
    writeln!(
        output,
        "Failed on: rangekit gen {}{}",
        describe(plan),
        if letters { " --letters" } else { "" }
    )?;
    writeln!(output, "Shrunk to {}:\n", size(&trial.case))?;
    excerpt(output, &trial.input)?;
    writeln!(output)?;
    match &trial.verdict {
        Some(Verdict::WrongAnswer { index, expected, printed }) => {
            let case = &trial.case;
            let mut queries =
                (3..).zip(&case.operations).filter(|(_, operation)| case.task.is_query(operation));
            match queries.nth(*index) {
                Some((line, _)) => {
                    let query =
                        trial.input.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default();
                    writeln!(
                        output,
                        "Wrong answer to query {}, on line {line}: {}",
                        index + 1,
                        query.escape_ascii()
                    )?;
                }
                None => writeln!(output, "Wrong answer: there is output after the last query.")?,
            }
            let show =
                |token: &Option<String>| token.as_deref().map_or("nothing".into(), printable);
            writeln!(output, "  expected: {}\n  printed:  {}", show(expected), show(printed))?;
        }
        Some(Verdict::Crash(status)) => writeln!(output, "The program crashed ({status}).")?,
        Some(Verdict::TimeOut) => {
            writeln!(output, "The program timed out after {:.1} s.", trial.time.as_secs_f64())?
        }
        Some(Verdict::Flood) => {
            writeln!(output, "The program flooded its output, and was stopped.")?
        }
        None => {}
    }
    if !trial.log.is_empty() {
        writeln!(output, "\nIts standard error ends:\n")?;
        excerpt(output, &trial.log)?;
    }
    Ok(())
}

fn excerpt(output: &mut dyn Write, text: &[u8]) -> io::Result<()> {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines();
    lines
        .by_ref()
        .take(SHOWN_LINES)
        .try_for_each(|line| writeln!(output, "    {}", printable(line)))?;
    match lines.count() {
        0 => Ok(()),
        more => writeln!(output, "    ... and {more} more lines"),
    }
}

/// `text` cut short, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    let escape =
        |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = text.chars().take(SHOWN_COLUMNS).map(escape).collect();
    if text.chars().nth(SHOWN_COLUMNS).is_some() { shown + "..." } else { shown }
}

/// Saves the case under the first free name, and returns that without its extension.
fn save(trial: &Trial) -> io::Result<PathBuf> {
    fs::create_dir_all(FOLDER)?;
    let is_free = |stem: &PathBuf| {
        ["in", "out"].iter().all(|end| stem.with_extension(end).symlink_metadata().is_err())
    };
    let mut stems = (1u64..)
        .map(|number| Path::new(FOLDER).join(format!("{}-{number}", trial.case.task.name())));
    let stem = stems.find(is_free).expect("some number is free");
    File::create_new(stem.with_extension("in"))?.write_all(&trial.input)?;
    File::create_new(stem.with_extension("out"))?.write_all(&trial.expected)?;
    Ok(stem)
}
