//! Why a structure refuses a call.

use core::fmt;

/// Why a structure refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// There is no room for another element.
    Full,
    /// An index or a range goes past the last element, or a range ends before it starts.
    OutOfBounds,
    /// The update would leave some element outside the element type.
    Overflow,
    /// A polygon was given zero sides.
    NoSides,
    /// A vertex or a place is not below the polygon's number of sides.
    NoSuchVertex,
    /// The buffer is shorter than [`Array::buffer_len`](crate::Array::buffer_len).
    BufferTooSmall,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "there is no room for another element",
            Self::OutOfBounds => "the index or range is not within the array",
            Self::Overflow => "an element would overflow",
            Self::NoSides => "a polygon needs at least one side",
            Self::NoSuchVertex => "the polygon has no such vertex or place",
            Self::BufferTooSmall => "the buffer is too small for that capacity",
        })
    }
}

impl core::error::Error for Error {}
