//! An operation of any problem, as shrinking sees it.

use std::ops::Range;

/// What an operation is made of, lent for editing.
pub struct Parts<'a> {
    pub is_query: bool,
    pub span: Span<'a>,
    /// Its fields other than positions.
    pub numbers: Vec<&'a mut dyn Number>,
}

/// The part of the array that an operation is about.
pub enum Span<'a> {
    Range(&'a mut Range<usize>),
    Index(&'a mut usize),
}

impl<'a> Parts<'a> {
    pub fn update(range: &'a mut Range<usize>, numbers: Vec<&'a mut dyn Number>) -> Self {
        Self { is_query: false, span: Span::Range(range), numbers }
    }

    pub fn query(span: Span<'a>, numbers: Vec<&'a mut dyn Number>) -> Self {
        Self { is_query: true, span, numbers }
    }
}

/// A field of any integer type.
pub trait Number {
    fn get(&self) -> i64;
    fn set(&mut self, value: i64);
}

impl<N: Copy + Into<i64> + TryFrom<i64>> Number for N {
    fn get(&self) -> i64 {
        (*self).into()
    }

    fn set(&mut self, value: i64) {
        *self = value.try_into().ok().expect("a field holds all that its statement allows");
    }
}
