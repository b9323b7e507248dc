//! Small sums on points and boxes. A box here excludes its right and bottom edges.

use std::fmt;

use star_edit_chk::{Point, Rect};

/// A point of the compass. North is the top of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// The eight directions, clockwise from north.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The English name, such as `north-east`.
    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"][self as usize]
    }

    /// Reads a name, whatever its letter case and with or without the hyphen.
    pub fn from_name(name: &str) -> Option<Direction> {
        let letters = |text: &str| text.replace(['-', '_', ' '], "").to_lowercase();
        Direction::ALL.into_iter().find(|direction| letters(direction.name()) == letters(name))
    }

    /// The direction in which `to` lies from `from`.
    pub fn between(from: Point, to: Point) -> Direction {
        let (dx, dy) = (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
        let agreement = |direction: &Direction| direction.unit().0 * dx + direction.unit().1 * dy;
        Direction::ALL.into_iter().max_by(|a, b| agreement(a).total_cmp(&agreement(b))).unwrap_or(Direction::North)
    }

    /// The ninth of `bounds` that a point is in; `None` for the one in the middle.
    pub(crate) fn of_part(bounds: Rect, point: Point) -> Option<Direction> {
        let third = |at: i32, size: i32| (at * 3 / size.max(1)).clamp(0, 2) - 1;
        let step = (third(point.x, bounds.right), third(point.y, bounds.bottom));
        Direction::ALL.into_iter().find(|direction| direction.step() == step)
    }

    /// One step along each axis.
    pub(crate) fn step(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub(crate) fn unit(self) -> (f64, f64) {
        let (x, y) = self.step();
        let length = f64::from(x * x + y * y).sqrt();
        (f64::from(x) / length, f64::from(y) / length)
    }

    /// Turned clockwise by eighths of a circle.
    pub(crate) fn turned(self, eighths: i32) -> Direction {
        Direction::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

// `sqrt` is exactly rounded on every platform, unlike `hypot` and the trigonometric functions, so places found with it
// are the same everywhere.
pub(crate) fn distance(a: Point, b: Point) -> f64 {
    let (dx, dy) = (f64::from(a.x) - f64::from(b.x), f64::from(a.y) - f64::from(b.y));
    (dx * dx + dy * dy).sqrt()
}

/// The shortest distance between two boxes on the map.
pub(crate) fn gap(a: Rect, b: Rect) -> i32 {
    let dx = (a.left - b.right).max(b.left - a.right).max(0);
    let dy = (a.top - b.bottom).max(b.top - a.bottom).max(0);
    distance(Point { x: 0, y: 0 }, Point { x: dx, y: dy }) as i32
}
