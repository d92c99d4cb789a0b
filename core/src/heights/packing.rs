//! The integer type of the residuals. A narrower one is scanned faster, and touches less memory.
//!
//! With vectors, an array starts at 16 bits, and is repacked when the spread of some block outgrows
//! that. Now and then it looks whether it can go back. Without them, residuals are of type `T`.
//!
//! The index and the residuals of one type lie just where the next wider type has its index, so
//! repacking copies between two slices that do not overlap:
//!
//! ```text
//! 16 bits    | index | residuals |
//! 32 bits    |       index       |     residuals     |
//! ```

use bytemuck::Pod;

use super::OpenMut;
use super::blocks::{Blocks, Plan, Residual};
use crate::Element;
use crate::invariant::{InBounds, broken};
use crate::simd::dispatch;
use crate::sizes::NARROWEST;

/// A block has outgrown the type of the residuals, and has not been changed.
pub struct TooNarrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Bits16,
    Bits32,
    /// That of the element type.
    Full,
}

#[derive(Clone, Debug)]
pub struct Packing {
    width: Width,
    /// Calls since the last look at narrowing.
    age: u32,
}

impl Packing {
    pub const START: Self = Self { width: Width::Bits16, age: 0 };

    #[inline(always)]
    pub fn width<T>(&self) -> Width {
        match self.width {
            _ if size_of::<T>() <= NARROWEST => Width::Full,
            Width::Bits32 if size_of::<T>() == 4 => Width::Full,
            width => width,
        }
    }

    /// Counts a call. Returns whether it is time to look at narrowing, which is seldom enough to
    /// cost little.
    #[inline(always)]
    pub fn is_due<T>(&mut self, plan: Plan) -> bool {
        if size_of::<T>() <= NARROWEST || self.width == Width::Bits16 {
            return false;
        }
        self.age += 1;
        self.age as usize > 32 * plan.width()
    }
}

/// Runs `$body` on the blocks of an open array, compiled for each type of residual.
macro_rules! with_blocks {
    ($array:expr, |$blocks:pat_param| $body:expr) => {{
        let array = $array;
        match array.state.packing.width::<T>() {
            Width::Bits16 => with_blocks!(i16, array, $blocks, $body),
            Width::Bits32 => with_blocks!(i32, array, $blocks, $body),
            Width::Full => with_blocks!(T, array, $blocks, $body),
        }
    }};
    ($residual:ty, $array:expr, $blocks:pat, $body:expr) => {{
        let $blocks = Blocks::<T, $residual, _>::cut($array.plan, $array.len, $array.words);
        $body
    }};
}
pub(super) use with_blocks;

impl<T: Element> OpenMut<'_, T> {
    #[inline(always)]
    pub(super) fn widen(&mut self) {
        match self.state.packing.width::<T>() {
            Width::Bits16 => self.widen_from::<i16, i32>(Width::Bits32),
            Width::Bits32 => self.widen_from::<i32, T>(Width::Full),
            Width::Full => broken(),
        }
        self.state.packing.age = 0;
    }

    /// Halves the width of the residuals, if every block allows it.
    pub(super) fn narrow(&mut self) {
        match self.state.packing.width {
            Width::Bits16 => broken(),
            Width::Bits32 => self.narrow_to::<i16, i32>(Width::Bits16),
            Width::Full => self.narrow_to::<i32, T>(Width::Bits32),
        }
        self.state.packing.age = 0;
    }

    #[cold]
    fn widen_from<Narrow: Residual, Wide: Residual>(&mut self, width: Width) {
        let mut blocks = Blocks::<T, Wide, _>::cut(self.plan, self.len, &mut *self.words);
        let pairs = blocks.residuals.iter_mut().zip(narrower::<Narrow, _>(blocks.index, self.len));
        dispatch!(_ => pairs.for_each(|(wide, narrow)| *wide = narrow.cast()));
        blocks.centre_all();
        self.state.packing.width = width;
    }

    fn narrow_to<Narrow: Residual, Wide: Residual>(&mut self, width: Width) {
        let mut blocks = Blocks::<T, Wide, _>::cut(self.plan, self.len, &mut *self.words);
        if (0..self.plan.blocks_for(self.len))
            .all(|block| Narrow::spans(blocks.frame(block).spread))
        {
            blocks.centre_all();
            let pairs = blocks.residuals.iter().zip(narrower::<Narrow, _>(blocks.index, self.len));
            dispatch!(_ => pairs.for_each(|(wide, narrow)| *narrow = wide.cast()));
            self.state.packing.width = width;
        }
    }
}

/// The `len` residuals of half the width, which lie in the back half of `index`.
fn narrower<Narrow: Residual, Entry: Pod>(index: &mut [Entry], len: usize) -> &mut [Narrow] {
    let start = index.len();
    bytemuck::cast_slice_mut(index).at_mut(start..start + len)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Heights;

    #[test]
    fn residuals_widen_when_they_must_and_narrow_again() {
        let mut heights = Heights::<i64, 1000>::new();
        let width = |heights: &Heights<_, _>| heights.state.packing.width::<i64>();
        let expected = |width| if NARROWEST < 8 { width } else { Width::Full };
        let values = || (0..1000).map(|index| i64::MIN + index % 2 * 0xffff);
        heights.load(values()).unwrap();
        assert_eq!(width(&heights), expected(Width::Bits16));
        for (amount, wider) in
            [(1, Width::Bits32), (0xffff_0000, Width::Bits32), (1 << 32, Width::Full)]
        {
            heights.add(301..302, amount).unwrap();
            assert_eq!(width(&heights), expected(wider));
            (0..20_000).for_each(|_| heights.optimize());
            assert_eq!(width(&heights), expected(wider));
            heights.add(301..302, -amount).unwrap();
            (0..20_000).for_each(|_| heights.optimize());
            assert_eq!(width(&heights), expected(Width::Bits16));
            assert!(heights.iter().eq(values()));
            assert_eq!(heights.sum(..), Ok(values().map(i128::from).sum()));
        }
    }
}
