//! A polygon is a figure in the plane, which is really turned and mirrored.

use std::f64::consts::TAU;

use rangekit_core::{Error, PolygonsKind};

use super::dice::Dice;
use super::{Cell, Subject, resolve};

type Point = (f64, f64);

#[derive(Clone)]
pub struct Polygon {
    sides: u32,
    /// Where the points (1, 0) and (0, 1) of the upright polygon are now.
    axes: [Point; 2],
}

impl Polygon {
    /// The clockwise angle of `places` places.
    fn angle(&self, places: f64) -> f64 {
        TAU * places / f64::from(self.sides)
    }

    /// How many places clockwise of the top place 0 is.
    fn first_place(&self) -> f64 {
        if self.sides % 2 == 1 { 0.0 } else { -0.5 }
    }

    fn turn(&mut self, places: i32) {
        let (sin, cos) = self.angle(f64::from(places) % f64::from(self.sides)).sin_cos();
        self.axes = self.axes.map(|(x, y)| (x * cos + y * sin, y * cos - x * sin));
    }

    fn mirror(&mut self) {
        self.axes = self.axes.map(|(x, y)| (-x, y));
    }

    fn place_of(&self, vertex: u32) -> Result<u32, Error> {
        if vertex >= self.sides {
            return Err(Error::NoSuchVertex);
        }
        let (x, y) = self.angle(f64::from(vertex) + self.first_place()).sin_cos();
        let [right, up] = self.axes;
        let place = f64::atan2(x * right.0 + y * up.0, x * right.1 + y * up.1) / self.angle(1.0);
        Ok((place - self.first_place()).round().rem_euclid(self.sides.into()) as u32)
    }
}

impl Cell<PolygonsKind> for Polygon {
    fn element(dice: &mut Dice) -> u32 {
        dice.bits() as u32 >> dice.below(32)
    }

    fn new(sides: u32) -> Result<Self, Error> {
        if sides > 0 {
            Ok(Self { sides, axes: [(1.0, 0.0), (0.0, 1.0)] })
        } else {
            Err(Error::NoSides)
        }
    }

    fn shown(&self) -> u32 {
        self.sides
    }

    fn operate(subject: &mut Subject<PolygonsKind>, model: &mut [Self], dice: &mut Dice) {
        let range = dice.range(model.len());
        let mut each = |change: &dyn Fn(&mut Self)| {
            resolve(range, model.len()).map(|range| model[range].iter_mut().for_each(change))
        };
        match dice.below(8) {
            0 => assert_eq!(subject.mirror(range), each(&Self::mirror)),
            1 => {
                let places = dice.amount();
                assert_eq!(subject.turn(range, places), each(&|polygon| polygon.turn(places)));
            }
            2 if !model.is_empty() => {
                let [from, to] = [(); 2].map(|()| dice.below(model.len()));
                let places = dice.amount();
                let polygon = subject.polygon(from).unwrap();
                assert_eq!(Ok(polygon.first_place()), model[from].place_of(0));
                assert_eq!(subject.set_polygon(to, polygon.turned(places).mirrored()), Ok(()));
                model[to] = model[from].clone();
                model[to].turn(places);
                model[to].mirror();
                let last = model[to].sides - 1;
                assert_eq!(subject.place_of(to, last), model[to].place_of(last));
            }
            _ => {
                let index = dice.index(model.len());
                let polygon = model.get(index).ok_or(Error::OutOfBounds);
                let vertex =
                    dice.index(polygon.map_or(9, |polygon| polygon.sides as usize - 1)) as u32;
                let place = polygon.and_then(|polygon| polygon.place_of(vertex));
                assert_eq!(subject.place_of(index, vertex), place);
                assert_eq!(
                    subject.vertex_at(index, place.unwrap_or(vertex)),
                    place.and(Ok(vertex))
                );
            }
        }
    }
}
