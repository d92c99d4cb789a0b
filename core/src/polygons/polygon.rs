//! One polygon, as it stands.

use core::num::NonZero;

use super::motion::Motion;
use crate::Error;

/// A regular polygon and where its vertices are: the whole state of one of
/// [`Polygons`](crate::Polygons).
///
/// Two are equal exactly when they have the same vertices in the same places.
///
/// ```
/// use rangekit_core::Polygon;
///
/// let square = Polygon::new(4)?.turned(1).mirrored();
/// assert_eq!((square.first_place(), square.is_mirrored()), (0, true));
/// assert_eq!(square.mirrored().turned(3), Polygon::new(4)?);
/// # Ok::<(), rangekit_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Polygon {
    // The names and the order of these are a stored format.
    pub(super) sides: NonZero<u32>,
    first_place: u32,
    mirrored: bool,
}

impl Polygon {
    /// An upright polygon: each vertex is in the place of its own number.
    ///
    /// # Errors
    ///
    /// [`Error::NoSides`].
    pub fn new(sides: u32) -> Result<Self, Error> {
        let sides = NonZero::new(sides).ok_or(Error::NoSides)?;
        Ok(Self { sides, first_place: 0, mirrored: false })
    }

    /// The number of sides.
    pub fn sides(self) -> u32 {
        self.sides.get()
    }

    /// The place of vertex 0.
    pub fn first_place(self) -> u32 {
        self.first_place
    }

    /// Whether the vertices are numbered anticlockwise, which takes three or more.
    pub fn is_mirrored(self) -> bool {
        self.mirrored
    }

    /// The polygon turned clockwise by `places`, or anticlockwise if that is negative.
    #[must_use]
    pub fn turned(self, places: i32) -> Self {
        Self::moved(self.sides, self.motion().then(Motion::turn(places.into())))
    }

    /// The polygon mirrored in the vertical axis.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self::moved(self.sides, self.motion().then(Motion::MIRROR))
    }

    /// An upright polygon after `motion`.
    pub(super) fn moved(sides: NonZero<u32>, motion: Motion) -> Self {
        // With one side or two, a mirror does no more than a turn.
        let mirrored = motion.mirror_mask() != 0 && sides.get() > 2;
        Self { sides, first_place: motion.place_of(0, sides), mirrored }
    }

    /// A small motion that takes an upright polygon here.
    pub(super) fn motion(self) -> Motion {
        let mirror = if self.mirrored { Motion::MIRROR } else { Motion::STILL };
        let axis = self.mirrored && self.sides().is_multiple_of(2);
        mirror.then(Motion::turn(i64::from(self.first_place) - i64::from(axis)))
    }
}

/// The number of sides.
impl From<Polygon> for u32 {
    fn from(polygon: Polygon) -> u32 {
        polygon.sides()
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Polygon {
    fn deserialize<In: serde::Deserializer<'de>>(deserializer: In) -> Result<Self, In::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Polygon", deny_unknown_fields)]
        struct Stored {
            sides: NonZero<u32>,
            first_place: u32,
            mirrored: bool,
        }

        let Stored { sides, first_place, mirrored } = Stored::deserialize(deserializer)?;
        if first_place >= sides.get() {
            return Err(serde::de::Error::custom(Error::NoSuchVertex));
        }
        Ok(Self::moved(sides, Self { sides, first_place, mirrored }.motion()))
    }
}
