//! What can be wrong with an input, and how to say it.

use core::fmt::{self, Display, Formatter, Write};

/// The most bytes in a token.
pub const TOKEN_LIMIT: usize = 32;

/// Bad input. It displays as `line 3: R is 9, but the array has 5 elements`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct InputError {
    /// The line of the bad token, from 1. For an overflow or a record of the wrong length, it is
    /// the line where the record began.
    pub line: u64,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Fault {
    /// The text `found` for `field` is no usable number, as it breaks `rule`.
    BadWord { field: Field, found: Quote, rule: Rule },
    /// The number `found` for `field` breaks `rule`.
    BadNumber { field: Field, found: i64, rule: Rule },
    /// An update that is well written cannot run, as it would break `rule`.
    Refused { rule: Rule },
    /// The line goes on after the last of the array's `len` elements.
    ArrayLength { len: usize },
    /// The line goes on after the last of an operation's `fields`.
    OperationLength { fields: &'static [u8] },
    /// The input ends where `field` should be, with `left` operations still to run.
    Ended { field: Field, left: u64 },
    /// The input goes on after the last operation.
    Surplus,
    /// The parser was used after an error or the end of input, without a reset.
    Stopped,
}

/// A place in the input, named as in the problem's statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Field {
    /// A field of the header or of an operation, by its letter.
    Named(u8),
    /// The element at this position, from 1.
    Element(usize),
    /// The code of an operation.
    Operation,
    /// The line end that finishes a record.
    LineEnd,
}

/// What a token must satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Rule {
    /// It is an optional sign, and decimal digits.
    Integer,
    /// It has at most 32 bytes.
    Short,
    /// It fits a signed 64-bit integer.
    Fits,
    /// It is within `min..=max`.
    Between { min: i64, max: i64 },
    /// It is a position in an array of `len` elements.
    Position { len: usize },
    /// As R, it is not before `left`, which is L.
    NotBefore { left: usize },
    /// It is a vertex of a polygon of `sides` sides.
    Vertex { sides: u32 },
    /// As an operation code, it is one of these.
    OneOf(&'static str),
    /// As an update, it leaves every element within a signed integer of `bits` bits.
    NoOverflow { bits: u32 },
    /// Anything else. The text follows "but" in the message.
    Other(&'static str),
}

/// The first 32 bytes of a token. It displays in quotes, with invisible characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Quote {
    bytes: [u8; TOKEN_LIMIT],
    /// More than the limit if the token was cut.
    len: usize,
}

impl Quote {
    pub(super) fn new(token: &[u8]) -> Self {
        // Byte by byte, so that firmware need not link `memcpy`.
        Self {
            bytes: core::array::from_fn(|index| token.get(index).copied().unwrap_or(0)),
            len: token.len(),
        }
    }

    /// The bytes of the token, as far as they were kept.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.min(TOKEN_LIMIT)]
    }
}

impl core::error::Error for InputError {}

// Every number is shown as an `i64`, so that firmware links one integer formatter.
impl Display for InputError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line as i64, self.fault)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadWord { field, ref found, rule } => write!(f, "{field} is {found}, but {rule}"),
            Self::Refused { rule } => write!(f, "this update would overflow: {rule}"),
            Self::BadNumber {
                field,
                found: found @ ..1,
                rule: Rule::Position { .. } | Rule::Vertex { .. },
            } => {
                write!(f, "{field} is {found}, but counting starts at 1")
            }
            Self::BadNumber { field, found, rule } => write!(f, "{field} is {found}, but {rule}"),
            Self::ArrayLength { len } => write!(
                f,
                "N is {}, but the array does not end its line after that many numbers",
                len as i64
            ),
            Self::OperationLength { fields } => {
                f.write_str("a number is missing or surplus: this operation takes")?;
                fields.iter().try_for_each(|&letter| write!(f, " {}", Field::Named(letter)))?;
                f.write_str(", then a line end")
            }
            Self::Ended { field, left } => {
                write!(f, "the input ends where {field} should be")?;
                if left > 0 {
                    write!(f, ", with {} to go", Count(left as i64, "operation"))
                } else {
                    Ok(())
                }
            }
            Self::Surplus => {
                f.write_str("the input goes on after the Q operations that its header promised")
            }
            Self::Stopped => f.write_str("the parser has stopped, and needs a reset"),
        }
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer => f.write_str("must be an integer, in plain digits"),
            Self::Short => f.write_str("a token has at most 32 bytes"),
            Self::Fits => f.write_str("must fit a signed 64-bit integer"),
            Self::Between { min, max: i64::MAX } => write!(f, "must be at least {min}"),
            Self::Between { min, max } => write!(f, "must be from {min} to {max}"),
            Self::Position { len } => write!(f, "the array has {}", Count(len as i64, "element")),
            Self::NotBefore { left } => write!(f, "must be at least L, which is {}", left as i64),
            Self::Vertex { sides } => write!(f, "the polygon has {}", Count(sides.into(), "side")),
            Self::OneOf(choices) => f.write_str("must be ").and_then(|()| f.write_str(choices)),
            Self::NoOverflow { bits } => {
                write!(f, "every element must fit a signed {}-bit integer", i64::from(bits))
            }
            Self::Other(text) => f.write_str(text),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Named(letter) => f.write_char(letter.into()),
            Self::Element(position) => write!(f, "element {}", position as i64),
            Self::Operation => f.write_str("the operation"),
            Self::LineEnd => f.write_str("a line end"),
        }
    }
}

impl Display for Quote {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for chunk in self.as_bytes().utf8_chunks() {
            for c in chunk.valid().chars() {
                // Controls, and the characters that have no width or that reorder text.
                let is_hidden = c.is_control()
                    || matches!(c, '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}')
                    || matches!(c, '\u{205f}'..='\u{206f}' | '\u{feff}');
                if is_hidden {
                    c.escape_unicode().try_for_each(|c| f.write_char(c))?
                } else {
                    f.write_char(c)?
                }
            }
            let mut escaped =
                chunk.invalid().iter().flat_map(|&byte| core::ascii::escape_default(byte));
            escaped.try_for_each(|byte| f.write_char(byte.into()))?;
        }
        f.write_str(if self.len > TOKEN_LIMIT { "\"..." } else { "\"" })
    }
}

/// A number and its noun, in the singular or the plural.
struct Count(i64, &'static str);

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.0)?;
        f.write_str(self.1)?;
        f.write_str(if self.0 == 1 { "" } else { "s" })
    }
}
