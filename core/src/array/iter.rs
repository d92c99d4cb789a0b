//! The elements of an array, one after another.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use super::{Kind, Open};

/// The iterator of [`Array::iter`](crate::Array::iter). It gives elements by value.
#[derive(Clone)]
pub struct Iter<'a, K: Kind> {
    pub(super) array: Open<'a, K, K::Plan>,
    pub(super) indices: Range<usize>,
    pub(super) cursor: K::Cursor,
}

impl<K: Kind> Iterator for Iter<'_, K> {
    type Item = K::Element;

    #[inline]
    fn next(&mut self) -> Option<K::Element> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<K::Element> {
        self.indices.nth(n).map(|index| K::element(self.array, index, &mut self.cursor))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<K: Kind> DoubleEndedIterator for Iter<'_, K> {
    #[inline]
    fn next_back(&mut self) -> Option<K::Element> {
        self.indices.next_back().map(|index| K::element(self.array, index, &mut self.cursor))
    }
}

impl<K: Kind> ExactSizeIterator for Iter<'_, K> {}

impl<K: Kind> FusedIterator for Iter<'_, K> {}

impl<K: Kind> fmt::Debug for Iter<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
