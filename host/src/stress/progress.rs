//! One line that says how far a hunt has come.
//!
//! A progress-bar crate would link the maths library, which slows the start of every solve.

use std::io::{IsTerminal, Write, stderr};

/// Replaces the line with `text`, if someone is watching.
pub fn show(text: &str) {
    if stderr().is_terminal() {
        // A line that cannot be shown is no reason to stop the hunt.
        stderr().write_all(format!("\r{text:50}\r").as_bytes()).ok();
    }
}
