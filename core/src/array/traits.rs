//! The standard traits. Each sees the whole state of the elements, and nothing else.

use core::fmt;

use super::{Array, Inline, Iter, Kind, Storage};
use crate::Error;

impl<K: Kind, const N: usize> Default for Array<K, Inline<K, N>> {
    fn default() -> Self {
        Self::new()
    }
}

/// Fails as [`push`](Array::push) does.
impl<K: Kind, const N: usize> TryFrom<&[K::Element]> for Array<K, Inline<K, N>> {
    type Error = Error;

    fn try_from(elements: &[K::Element]) -> Result<Self, Error> {
        let mut array = Self::new();
        array.extend_from_slice(elements)?;
        Ok(array)
    }
}

impl<'a, K: Kind, S: Storage<K> + ?Sized> IntoIterator for &'a Array<K, S> {
    type Item = K::Element;
    type IntoIter = Iter<'a, K>;

    fn into_iter(self) -> Iter<'a, K> {
        self.iter()
    }
}

impl<K: Kind, S: Storage<K> + ?Sized, Other: Storage<K> + ?Sized> PartialEq<Array<K, Other>>
    for Array<K, S>
{
    fn eq(&self, other: &Array<K, Other>) -> bool {
        self.len == other.len && self.states().eq(other.states())
    }
}

impl<K: Kind, S: Storage<K> + ?Sized> Eq for Array<K, S> {}

impl<K: Kind, S: Storage<K> + ?Sized> fmt::Debug for Array<K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.states()).finish()
    }
}

#[cfg(feature = "defmt")]
impl<K: Kind<State: defmt::Format>, S: Storage<K> + ?Sized> defmt::Format for Array<K, S> {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "[");
        for (index, state) in self.states().enumerate() {
            if index > 0 {
                defmt::write!(f, ", ");
            }
            defmt::write!(f, "{}", state);
        }
        defmt::write!(f, "]");
    }
}
