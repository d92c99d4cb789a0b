//! What each structure tells [`Array`](super::Array), and what it is lent in return.

use core::fmt::Debug;

use bytemuck::Pod;

use crate::Error;

/// Which structure an [`Array`](crate::Array) is.
///
/// The trait is sealed, and so are the crate's own methods on it:
///
/// ```compile_fail,E0624
/// fn unchecked<K: rangekit_core::Kind>() {
///     let _ = (K::append, K::write);
/// }
/// ```
pub trait Kind: Layout<<Self as Kind>::Element, <Self as Kind>::State> {
    /// What is pushed and read: `T`, or for polygons a `u32` number of sides.
    type Element: Copy + Default + Debug + From<Self::State>;
    /// All that there is to know of an element: `T`, or a [`Polygon`](crate::Polygon).
    type State: Copy + Debug + Eq;
}

/// How a kind keeps its elements. It may assume nothing about words that it has not written.
/// The state of an empty array may be left over from its past, until the next write.
pub(crate) trait Layout<Element: From<State>, State>: Clone + Debug {
    /// The sizes of the parts of the storage. For inline storage it is a constant.
    type Plan: Copy + Debug;
    /// The storage for one element.
    type Share: Pod + Debug;
    /// The storage beyond the shares, which pays for rounding up.
    type Spare: Pod + Debug;
    /// What one read leaves for the next, to make it cheaper.
    type Cursor: Clone + Default;

    /// The state of a new array. It is all zero bytes.
    const EMPTY: Self;

    fn plan(capacity: usize) -> Self::Plan;

    /// Whether `element` may be stored.
    fn admit(_element: Element) -> Result<(), Error> {
        Ok(())
    }

    /// Overwrites the element at `start`; or appends `elements`, if that is the length. They are
    /// admitted, fit the capacity, are not empty, and pass no multiple of `BATCH`.
    fn write(array: OpenMut<Self, Self::Plan>, start: usize, elements: &[Element]);

    fn read(array: Open<Self, Self::Plan>, index: usize, cursor: &mut Self::Cursor) -> State;

    /// As [`read`](Self::read), where the element alone may cost less.
    #[inline(always)]
    fn element(array: Open<Self, Self::Plan>, index: usize, cursor: &mut Self::Cursor) -> Element {
        Self::read(array, index, cursor).into()
    }

    /// Gives the element at `index`, which has just been written, the rest of its `state`.
    #[cfg(feature = "serde")]
    fn restore(_array: OpenMut<Self, Self::Plan>, _index: usize, _state: State) {}

    /// Notes that the array has just been cut to its length.
    fn truncated(_array: OpenMut<Self, Self::Plan>) {}

    /// Hints that an operation at `index` is coming, which may be just out of bounds.
    fn prefetch(_array: Open<Self, Self::Plan>, _index: usize) {}
}

/// An array as its kind sees it, whatever the storage. `len` is a copy: only `Array` changes it.
#[derive(Clone, Copy)]
pub(crate) struct Opened<State, Plan, Words> {
    pub len: usize,
    pub state: State,
    pub plan: Plan,
    pub words: Words,
}

pub(crate) type Open<'a, K, Plan> = Opened<&'a K, Plan, &'a [u64]>;
pub(crate) type OpenMut<'a, K, Plan> = Opened<&'a mut K, Plan, &'a mut [u64]>;
