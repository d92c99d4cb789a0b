//! Shows an input, or what a program wrote, safely and briefly.

const SHOWN_LINES: usize = 24;
const SHOWN_COLUMNS: usize = 100;
/// Wide enough for a frame of a stack trace, whose source line comes last.
const LOG_COLUMNS: usize = 300;
const SHOWN_FRAMES: usize = 6;
/// What marks a frame as none of the user's.
const SYSTEM_FRAMES: [&str; 7] =
    [" /usr/", "(/usr/", "(/lib/", "/libsanitizer/", "/compiler-rt/", " __libc_", " _start "];

/// The start of an input, indented.
pub fn input(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let shown = indent(text.lines().take(SHOWN_LINES), SHOWN_COLUMNS);
    match text.lines().skip(SHOWN_LINES).count() {
        0 => shown,
        more => format!("{shown}    ... and {more} more lines\n"),
    }
}

/// The heart of a sanitizer's report, or else the end of the log, under a heading.
pub fn standard_error(log: &[u8]) -> String {
    let log = String::from_utf8_lossy(log);
    let lines: Vec<_> = log.lines().collect();
    let is_error = |line: &&str| line.contains(": runtime error: ") || line.contains("Sanitizer: ");
    let (heading, shown) = match lines.iter().position(is_error) {
        Some(error) => ("A sanitizer reports", error_and_source(&lines[error..])),
        None if lines.is_empty() => return String::new(),
        None => {
            ("Its standard error ends", lines[lines.len().saturating_sub(SHOWN_LINES)..].into())
        }
    };
    format!("\n{heading}:\n\n{}", indent(shown.into_iter(), LOG_COLUMNS))
}

/// The first line of `report`, and the frames of its first trace that are in no system library.
fn error_and_source<'a>(report: &[&'a str]) -> Vec<&'a str> {
    let is_frame = |line: &&str| line.starts_with('#');
    let is_own = |frame: &&str| !SYSTEM_FRAMES.iter().any(|part| frame.contains(part));
    let lines = report.iter().map(|line| line.trim_start());
    let trace = lines.skip_while(|line| !is_frame(line)).take_while(is_frame);
    [report[0]].into_iter().chain(trace.filter(is_own).take(SHOWN_FRAMES)).collect()
}

pub fn token(token: Option<&str>) -> String {
    token.map_or("nothing".into(), |token| printable(token, SHOWN_COLUMNS))
}

fn indent<'a>(lines: impl Iterator<Item = &'a str>, columns: usize) -> String {
    lines.flat_map(|line| ["    ".into(), printable(line, columns), "\n".into()]).collect()
}

/// `text` cut short, with nothing in it that a terminal would obey.
fn printable(text: &str, columns: usize) -> String {
    let escape =
        |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = text.chars().take(columns).map(escape).collect();
    if text.chars().nth(columns).is_some() { shown + "..." } else { shown }
}
