//! The integer type of the residuals. A narrower one is scanned faster, and touches less memory.
//!
//! With vectors, an array starts at 16 bits, and is repacked when the spread of some block outgrows
//! that. Now and then it looks whether it can go back. Without them, residuals are of type `T`.
//!
//! The residuals of each type lie just where the next wider type has the back half of its index,
//! so repacking copies between two slices that do not overlap.

use num_traits::Bounded;

use super::OpenMut;
use super::blocks::Blocks;
use crate::Element;
use crate::element::Word;
use crate::invariant::InBounds;
use crate::simd::{Lane, dispatch};
use crate::sizes::NARROWEST;

pub trait Residual: Word + Lane {
    /// Whether these can tell apart the elements of a block of this `spread`.
    #[inline(always)]
    fn spans<T: Element>(spread: T) -> bool {
        spread.cast::<T::Size>()
            <= T::Size::max_value() >> T::WIDTH.saturating_sub(Self::WIDTH) as usize
    }
}

impl<R: Word + Lane> Residual for R {}

/// A block has outgrown the type of the residuals, and has not been changed.
pub struct TooNarrow;

#[derive(Clone, Debug)]
pub struct Packing {
    /// How many times the residuals have been doubled in width, from 16 bits.
    doublings: u8,
    /// Calls since the last look at going back.
    age: u32,
}

impl Packing {
    pub const START: Self = Self { doublings: 0, age: 0 };

    #[inline(always)]
    pub fn bytes<T>(&self) -> usize {
        let bytes = match self.doublings {
            0 => 2,
            1 => 4,
            _ => 8,
        };
        NARROWEST.max(bytes).min(size_of::<T>())
    }
}

/// Runs `$body` on the blocks of an open array, compiled for each type of residual.
macro_rules! with_blocks {
    ($array:expr, $words:expr, |$blocks:pat_param| $body:expr) => {
        match $array.state.packing.bytes::<T>() {
            bytes if bytes == size_of::<T>() => with_blocks!(T, $array, $words, $blocks, $body),
            2 => with_blocks!(i16, $array, $words, $blocks, $body),
            _ => with_blocks!(i32, $array, $words, $blocks, $body),
        }
    };
    ($residual:ty, $array:expr, $words:expr, $blocks:pat, $body:expr) => {{
        let $blocks = Blocks::<T, $residual, _>::cut($array.plan, $array.len, $words);
        $body
    }};
}
pub(super) use with_blocks;

impl<T: Element> OpenMut<'_, T> {
    #[inline(always)]
    pub(super) fn widen(&mut self) {
        debug_assert!(self.state.packing.bytes::<T>() < size_of::<T>());
        match self.state.packing.bytes::<T>() {
            bytes if bytes == size_of::<T>() => {}
            2 => self.reborrow().repack::<i16, i32>(true),
            _ => self.reborrow().repack::<i32, T>(true),
        }
    }

    /// Narrows the residuals if they allow it, seldom enough to cost little.
    #[inline(always)]
    pub(super) fn consider_narrowing(self) {
        let bytes = self.state.packing.bytes::<T>();
        if bytes <= NARROWEST {
            return;
        }
        self.state.packing.age += 1;
        if self.state.packing.age as usize > 32 * self.plan.width() {
            if bytes == 4 { self.repack::<i16, i32>(false) } else { self.repack::<i32, T>(false) }
        }
    }

    /// Goes from `Narrow` to `Wide`; or else the other way, if every block allows it.
    #[cold]
    fn repack<Narrow: Residual, Wide: Residual>(self, widens: bool) {
        self.state.packing.age = 0;
        let mut blocks = Blocks::<T, Wide, _>::cut(self.plan, self.len, &mut *self.words);
        let filled = 0..self.plan.blocks_for(self.len);
        if !filled.clone().all(|block| Narrow::spans(blocks.frame(block).spread)) {
            return;
        }
        let index: &mut [Narrow] = bytemuck::cast_slice_mut(blocks.index);
        let narrow = index.at_mut(index.len() / 2..index.len() / 2 + self.len);
        if widens {
            let pairs = blocks.residuals.iter_mut().zip(&*narrow);
            dispatch!(_ => pairs.for_each(|(wide, narrow)| *wide = narrow.cast()));
        }
        for block in filled {
            blocks.centre(block, blocks.frame(block).bounds());
        }
        if !widens {
            let index: &mut [Narrow] = bytemuck::cast_slice_mut(blocks.index);
            let narrow = index.at_mut(index.len() / 2..index.len() / 2 + self.len);
            let pairs = narrow.iter_mut().zip(&*blocks.residuals);
            dispatch!(_ => pairs.for_each(|(narrow, wide)| *narrow = wide.cast()));
        }
        self.state.packing.doublings = (size_of::<Narrow>() / 4) as u8 + u8::from(widens);
    }
}
