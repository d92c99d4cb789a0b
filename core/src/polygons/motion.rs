//! The effect of any history of turns and mirrors, in one word.

use core::num::NonZero;

use crate::division::remainder;

/// The map `x -> shift + x`, or `x -> shift - x` if mirrored, stored as `2 * shift + mirrored`.
///
/// It does not depend on the number of sides. Arithmetic wraps, so a product of motions is exact
/// whenever its own shift fits, whatever the factors hold.
#[derive(Clone, Copy)]
pub struct Motion(pub i64);

impl Motion {
    pub const STILL: Self = Self(0);
    pub const MIRROR: Self = Self(1);

    #[inline]
    pub fn turn(places: i64) -> Self {
        Self(2 * places)
    }

    /// All ones if the motion mirrors, otherwise zero.
    #[inline]
    pub fn mirror_mask(self) -> i64 {
        -(self.0 & 1)
    }

    /// `value`, negated if the motion mirrors.
    #[inline]
    fn orient(self, value: i64) -> i64 {
        (value ^ self.mirror_mask()).wrapping_sub(self.mirror_mask())
    }

    /// This motion, followed by `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self(next.0.wrapping_add(next.orient(self.0)))
    }

    #[inline]
    pub fn inverse(self) -> Self {
        Self(self.orient(self.0).wrapping_neg())
    }

    /// What to do before `later` for the same result as doing this motion after it.
    /// `mirror_mask` is this motion's. It is the result's too, so a chain of calls shares it.
    #[inline]
    pub fn before(self, later: Self, mirror_mask: i64) -> Self {
        Self(later.orient(self.0.wrapping_sub(later.0.wrapping_mul(2) & mirror_mask)))
    }

    /// The place to which the motion takes `vertex`.
    #[inline]
    pub fn place_of(self, vertex: u32, sides: NonZero<u32>) -> u32 {
        // With an even number of sides the axis passes between places 0 and 1, so a mirror is
        // `x -> 1 - x`. Two of them cancel, so that 1 is owed only when the motion mirrors.
        let axis = self.mirror_mask() & i64::from(!sides.get() & 1);
        modulo((self.0 >> 1) + self.orient(vertex.into()) + axis, sides)
    }
}

#[inline]
fn modulo(value: i64, sides: NonZero<u32>) -> u32 {
    // Without a branch: a negative value leaves `sides - 1 - !value % sides`.
    let sign = value >> 63;
    (remainder((value ^ sign) as u64, sides) ^ sign as u32).wrapping_add(sides.get() & sign as u32)
}
