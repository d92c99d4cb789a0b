//! The stored form of an array: a sequence of the states of its elements. It must never change.

use core::fmt;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Array, Inline, Kind, Storage};

impl<K: Kind<State: Serialize>, S: Storage<K> + ?Sized> Serialize for Array<K, S> {
    fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
        serializer.collect_seq(self.states())
    }
}

impl<'de, K: Kind<State: Deserialize<'de>>, const N: usize> Deserialize<'de>
    for Array<K, Inline<K, N>>
{
    fn deserialize<In: Deserializer<'de>>(deserializer: In) -> Result<Self, In::Error> {
        let mut array = Self::new();
        DeserializeSeed::deserialize(&mut array, deserializer)?;
        Ok(array)
    }
}

/// Loads in place, which suits a static or a buffer. After an error the array is empty.
impl<'de, K: Kind<State: Deserialize<'de>>, S: Storage<K> + ?Sized> DeserializeSeed<'de>
    for &mut Array<K, S>
{
    type Value = ();

    fn deserialize<In: Deserializer<'de>>(self, deserializer: In) -> Result<(), In::Error> {
        self.clear();
        deserializer.deserialize_seq(Loader(self)).inspect_err(|_| self.clear())
    }
}

struct Loader<'a, K, S: ?Sized>(&'a mut Array<K, S>);

impl<'de, K: Kind<State: Deserialize<'de>>, S: Storage<K> + ?Sized> Visitor<'de>
    for Loader<'_, K, S>
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of at most {} elements", self.0.capacity())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<(), A::Error> {
        while let Some(state) = states.next_element::<K::State>()? {
            let index = self.0.len();
            self.0.push(state.into()).map_err(|_| de::Error::invalid_length(index + 1, &self))?;
            K::restore(self.0.open_mut(), index, state);
        }
        Ok(())
    }
}
