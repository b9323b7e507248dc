//! Positions in tiles, and smooth noise over them.
//!
//! Only the four basic operations and the square root are used. They are exactly rounded on every platform.

use std::ops::{Add, Mul, Sub};

use star_edit_chk::{Point, TILE};
use star_edit_terrain::Direction;

use crate::lattice::Corner;
use crate::random::Random;

/// A position or a step, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Spot {
    pub(crate) const fn new(x: f32, y: f32) -> Spot {
        Spot { x, y }
    }

    #[inline]
    pub(crate) fn of(corner: Corner) -> Spot {
        Spot::new(2.0 * corner.x as f32, corner.y as f32)
    }

    /// One step along each axis, which makes a diagonal longer than 1.
    pub(crate) fn step(direction: Direction) -> Spot {
        const ACROSS: [f32; 8] = [0.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, -1.0];
        Spot::new(ACROSS[direction as usize], ACROSS[(direction as usize + 6) % 8])
    }

    pub(crate) fn pixel(self) -> Point {
        Point::new((self.x * TILE as f32) as i32, (self.y * TILE as f32) as i32)
    }

    pub(crate) fn dot(self, other: Spot) -> f32 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub(crate) fn distance(self, other: Spot) -> f32 {
        (self - other).length()
    }

    /// The step of length 1 in this direction. A step of no length points east.
    pub(crate) fn unit(self) -> Spot {
        let length = self.length();
        if length < 0.001 { Spot::new(1.0, 0.0) } else { self * (1.0 / length) }
    }

    /// Turned clockwise by a right angle.
    pub(crate) fn sideways(self) -> Spot {
        Spot::new(-self.y, self.x)
    }

    /// The steps from corner to corner to the south-east and to the south-west that lead here.
    #[inline]
    pub(crate) fn diagonals(self) -> (f32, f32) {
        (self.y / 2.0 + self.x / 4.0, self.y / 2.0 - self.x / 4.0)
    }

    /// The nearest position on a map of this size that keeps a margin to its edges.
    pub(crate) fn inside(self, size: Spot, margin: Spot) -> Spot {
        let within =
            |at: f32, side: f32, margin: f32| at.clamp(margin.min(side / 2.0), (side - margin).max(side / 2.0));
        Spot::new(within(self.x, size.x, margin.x), within(self.y, size.y, margin.y))
    }

    pub(crate) fn jittered(self, by: f32, random: &mut Random) -> Spot {
        self + Spot::new(random.between(-by, by), random.between(-by, by))
    }
}

impl Add for Spot {
    type Output = Spot;

    #[inline]
    fn add(self, other: Spot) -> Spot {
        Spot::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Spot;

    #[inline]
    fn sub(self, other: Spot) -> Spot {
        Spot::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Spot {
    type Output = Spot;

    #[inline]
    fn mul(self, factor: f32) -> Spot {
        Spot::new(self.x * factor, self.y * factor)
    }
}

/// Smooth noise from -1 to 1, mostly within half of that. Its grid follows the lattice's diagonals, so outlines drawn
/// from it favour the directions in which cliffs are smooth.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    seed: u32,
    /// Swells to a step between corners.
    frequency: f32,
}

impl Noise {
    /// Noise whose swells are about so many tiles across.
    pub(crate) fn new(random: &mut Random, tiles: f32) -> Noise {
        Noise { seed: random.next() as u32, frequency: 3.0 / tiles }
    }

    #[inline]
    pub(crate) fn at(self, corner: Corner) -> f32 {
        let (a, b) = Spot::of(corner).diagonals();
        // The offsets keep both coordinates positive, so that casting rounds them down.
        let a = (a + 100.0) * self.frequency;
        let b = (b + 100.0) * self.frequency;
        0.72 * self.octave(a, b) + 0.28 * self.octave(2.3 * a + 7.0, 2.3 * b + 3.0)
    }

    #[inline]
    fn octave(self, a: f32, b: f32) -> f32 {
        let height = |a: u32, b: u32| {
            let mut bits = self.seed ^ a.wrapping_mul(0x9E37_79B1) ^ b.wrapping_mul(0x85EB_CA77);
            bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
            bits = (bits ^ bits >> 12).wrapping_mul(0x297A_2D39);
            (bits >> 16) as f32 / 32768.0 - 1.0
        };
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share * share * (3.0 - 2.0 * share);
        let cell_a = a as u32;
        let cell_b = b as u32;
        let along = |cell_b: u32| mix(height(cell_a, cell_b), height(cell_a + 1, cell_b), a - cell_a as f32);
        mix(along(cell_b), along(cell_b + 1), b - cell_b as f32)
    }
}
