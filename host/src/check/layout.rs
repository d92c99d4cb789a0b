//! Finds what the solvers forgive in the way that an input is written, and others do not.

use std::io::{self, Write};

use rangekit_core::text::Syntax;

use crate::Failure;

/// The solvers refuse a longer token, so no more of one is kept.
const TOKEN_LIMIT: usize = 32;
const CTRL_Z: u8 = 0x1a;

/// The bytes of an input are written to this, which keeps the first fault in them.
pub struct Layout {
    syntax: &'static Syntax,
    strict: bool,
    fault: Option<(u64, String)>,
    line: u64,
    previous: u8,
    token: Vec<u8>,
    ctrl_z_line: Option<u64>,
    /// N, once it has been read.
    len: usize,
    /// How many more tokens the exact layout has on this line, unless none has come yet.
    tokens_due: Option<usize>,
    has_letters: Option<bool>,
}

impl Layout {
    pub fn new(syntax: &'static Syntax, strict: bool) -> Self {
        Self {
            syntax,
            strict,
            fault: None,
            line: 1,
            previous: b'\n',
            token: Vec::new(),
            ctrl_z_line: None,
            len: 0,
            tokens_due: None,
            has_letters: None,
        }
    }

    /// Fails with the first fault, if that is on `last_line` or before it.
    pub fn up_to(self, last_line: u64) -> Result<(), Failure> {
        match self.fault {
            Some((line, cause)) if line <= last_line => Err(Failure::Layout { line, cause }),
            _ => Ok(()),
        }
    }

    /// Fails with the first fault, now that the input has ended.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.end_token();
        self.demand(self.previous == b'\n', "the last line must end with LF");
        self.up_to(u64::MAX)
    }

    fn refuse(&mut self, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| (self.line, cause.into()));
    }

    /// A rule of the exact layout.
    fn demand(&mut self, holds: bool, rule: &str) {
        if self.strict && !holds {
            self.refuse(rule);
        }
    }

    fn take(&mut self, byte: u8) {
        match byte {
            b' ' | b'\t' | b'\r' | b'\n' | CTRL_Z => self.space(byte),
            // Not at the end of its token: the solver may stop reading before that.
            0 | 0xfe | 0xff => self.refuse("this is UTF-16 or binary, which scanf cannot read"),
            _ if self.token.len() < TOKEN_LIMIT => self.token.push(byte),
            _ => {}
        }
        self.previous = byte;
    }

    fn space(&mut self, byte: u8) {
        let follows_token = !self.token.is_empty();
        self.end_token();
        self.demand(byte != b'\r', "a line must end with LF alone, not CR");
        self.demand(byte != CTRL_Z, "there must be no Ctrl-Z");
        self.demand(byte != b'\t', "there must be no tab");
        if byte == b'\n' {
            self.demand(self.previous != b'\n', "there must be no blank line");
            self.demand(follows_token, "a line must not end with a space");
            self.demand(self.tokens_due == Some(0), "the line ends before its last number");
            self.tokens_due = None;
        }
        self.demand(follows_token, "a space must stand alone, between two numbers");
        if byte == CTRL_Z {
            self.ctrl_z_line.get_or_insert(self.line);
        }
        self.line += u64::from(byte == b'\r' || byte == b'\n' && self.previous != b'\r');
    }

    fn end_token(&mut self) {
        if !self.token.is_empty() {
            let token = std::mem::take(&mut self.token);
            self.hold_to_scanf(&String::from_utf8_lossy(&token));
            if self.strict {
                self.hold_to_exact_layout(&String::from_utf8_lossy(&token));
            }
            self.token = token;
            self.token.clear();
        }
    }

    fn hold_to_scanf(&mut self, token: &str) {
        if let Some(line) = self.ctrl_z_line {
            self.fault.get_or_insert((line, "scanf would stop at this Ctrl-Z".into()));
        }
        if let Some(character) = token.chars().find(|character| !character.is_ascii()) {
            let name = match character {
                '\u{feff}' => "a byte-order mark",
                '\u{2212}' => "a typeset minus (U+2212)",
                '\u{a0}' => "a no-break space (U+00A0)",
                '\u{3000}' => "an ideographic space (U+3000)",
                char::REPLACEMENT_CHARACTER => "a byte",
                _ => &format!("U+{:04X}", u32::from(character)),
            };
            self.refuse(format!("there is {name}, which is not ASCII, so scanf would stop at it"));
        }
        if let &[letter @ b'a'..=b'z'] = token.as_bytes()
            && self.syntax.forms.iter().any(|form| form.letter == Some(letter.to_ascii_uppercase()))
        {
            let capital = token.to_ascii_uppercase();
            self.refuse(format!("{token:?} is in lower case, but solutions look for {capital:?}"));
        }
    }

    fn hold_to_exact_layout(&mut self, token: &str) {
        let is_padded = matches!(token.as_bytes(), [b'+', ..] | [b'-', b'0', ..] | [b'0', _, ..]);
        if is_padded && token.parse::<i64>().is_ok() {
            self.refuse(format!("{token:?} has a sign or a zero that is not needed"));
        }
        let due = self.tokens_due.unwrap_or_else(|| self.tokens_on_line(token));
        self.demand(due > 0, "the line goes on after its last number");
        self.tokens_due = Some(due.saturating_sub(1));
    }

    /// How many tokens belong on the line that begins with `first`. If that is bad, the solver has
    /// the better message, so any number may follow.
    fn tokens_on_line(&mut self, first: &str) -> usize {
        if self.line == 1 {
            self.len = first.parse().unwrap_or(0);
            return 2;
        } else if self.line == 2 {
            return self.len;
        }
        let forms = self.syntax.forms;
        let by_letter = forms.iter().find(|form| form.letter.as_slice() == first.as_bytes());
        let by_code = || forms.get(first.parse::<usize>().ok()?.checked_sub(1)?);
        let Some(form) = by_letter.or_else(by_code) else {
            self.strict = false;
            return 0;
        };
        if form.letter.is_some() {
            let has_letters = *self.has_letters.get_or_insert(by_letter.is_some());
            let rule = "the operations must be all letters or all digits";
            self.demand(has_letters == by_letter.is_some(), rule);
        }
        1 + form.fields.len()
    }
}

impl Write for Layout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.iter().for_each(|&byte| self.take(byte));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
