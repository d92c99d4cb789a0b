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
/// Every index that it is given is below the length.
pub(crate) trait Layout<Element, State>: Clone + Debug {
    /// The sizes of the parts of the storage. For inline storage it is a constant.
    type Plan: Copy;
    /// The storage for one element.
    type Share: Pod;
    /// The storage beyond the shares, which pays for rounding up.
    type Spare: Pod;
    /// What one read leaves for the next, to make it cheaper.
    type Cursor: Clone + Default;

    /// The state of an empty array. It is all zero bytes.
    const EMPTY: Self;

    fn plan(capacity: usize) -> Self::Plan;

    /// The state of a new element, if it may be stored.
    fn admit(element: Element) -> Result<State, Error>;

    /// Appends `elements`, which are admitted, fit the capacity, and are not empty. They pass no
    /// multiple of `BATCH`.
    fn append(array: OpenMut<Self, Self::Plan>, elements: &[Element]);

    fn read(array: Open<Self, Self::Plan>, index: usize, cursor: &mut Self::Cursor) -> Element;

    fn read_state(array: Open<Self, Self::Plan>, index: usize, cursor: &mut Self::Cursor) -> State;

    fn write(array: OpenMut<Self, Self::Plan>, index: usize, state: State);

    /// Notes that the array has just been cut to its length.
    fn truncated(_array: OpenMut<Self, Self::Plan>) {}
}

/// An array with its storage type erased, so that what works on it is compiled only once.
pub(crate) struct Open<'a, K, Plan> {
    pub len: usize,
    pub state: &'a K,
    pub plan: Plan,
    pub words: &'a [u64],
}

/// As [`Open`], for writing. The length is a copy: only `Array` changes it.
pub(crate) struct OpenMut<'a, K, Plan> {
    pub len: usize,
    pub state: &'a mut K,
    pub plan: Plan,
    pub words: &'a mut [u64],
}

impl<K, Plan: Copy> Copy for Open<'_, K, Plan> {}

impl<K, Plan: Copy> Clone for Open<'_, K, Plan> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, Plan: Copy> OpenMut<'_, K, Plan> {
    /// A copy for a call that is seldom made. Lending `self` would keep it out of registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> OpenMut<'_, K, Plan> {
        OpenMut { len: self.len, state: self.state, plan: self.plan, words: self.words }
    }

    #[inline(always)]
    pub fn shared(&self) -> Open<'_, K, Plan> {
        Open { len: self.len, state: self.state, plan: self.plan, words: self.words }
    }
}
