//! Distances and headings, in integers.

use star_edit_chk::{Point, Rect};

/// Life, energy and exact positions are counted in this many parts of a point or a pixel.
pub(crate) const FINE: i32 = 256;

/// The game's estimate of a length, which is up to 7% short.
fn length(dx: u32, dy: u32) -> i32 {
    let long = u64::from(dx.max(dy));
    let short = u64::from(dx.min(dy));
    let length = if short * 4 <= long { long } else { (long * 236 + short * 99) / 256 };
    i32::try_from(length).unwrap_or(i32::MAX)
}

/// The distance between two points in pixels, as the game estimates it.
#[inline]
pub fn distance(a: Point, b: Point) -> i32 {
    length(a.x.abs_diff(b.x), a.y.abs_diff(b.y))
}

/// The distance between the nearest edges of two boxes, which is what a weapon's range is held against.
#[inline]
pub fn gap(a: Rect, b: Rect) -> i32 {
    let dx = a.left.saturating_sub(b.right).max(b.left.saturating_sub(a.right)).max(0);
    let dy = a.top.saturating_sub(b.bottom).max(b.top.saturating_sub(a.bottom)).max(0);
    length(dx.unsigned_abs(), dy.unsigned_abs())
}

/// The box of one pixel.
pub(crate) fn dot(point: Point) -> Rect {
    Rect::new(point.x, point.y, point.x + 1, point.y + 1)
}

/// The point of `rect` that is nearest to `point`.
pub(crate) fn nearest_in(rect: Rect, point: Point) -> Point {
    Point::new(point.x.min(rect.right - 1).max(rect.left), point.y.min(rect.bottom - 1).max(rect.top))
}

/// The offsets that lie `radius` steps from the origin, on a square.
pub(crate) fn ring(radius: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    // The middles of the sides come first, since they are nearest.
    let along = (0..=2 * radius).map(|index| if index % 2 == 0 { index / 2 } else { -(index + 1) / 2 });
    let sides = along.flat_map(move |step| [(step, radius), (radius, -step), (-step, -radius), (-radius, step)]);
    sides.take((8 * radius).max(1) as usize)
}

/// A direction in 256ths of a circle, clockwise from east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading(pub(crate) u8);

/// Sines times 256, by Bhaskara's approximation.
const SINES: [i32; 256] = {
    let mut sines = [0; 256];
    let mut angle = 0;
    while angle < 128 {
        let product = (angle * (128 - angle)) as i32;
        sines[angle] = 16 * product * FINE / (5 * 128 * 128 - 4 * product);
        sines[angle + 128] = -sines[angle];
        angle += 1;
    }
    sines
};

impl Heading {
    pub(crate) fn between(from: Point, to: Point) -> Heading {
        let dx = to.x - from.x;
        let dy = to.y - from.y;
        let slope = dx.abs().min(dy.abs()) * 256 / dx.abs().max(dy.abs()).max(1);
        // This parabola is within a quarter of a degree of the arc tangent, over an eighth of a circle.
        let octant = (slope * (32 * 256 + 11 * (256 - slope)) + 32_768) >> 16;
        let quadrant = if dy.abs() > dx.abs() { 64 - octant } else { octant };
        let half = if dx < 0 { 128 - quadrant } else { quadrant };
        Heading(if dy < 0 { -half } else { half } as u8)
    }

    pub(crate) fn turned(self, by: i32) -> Heading {
        Heading(self.0.wrapping_add(by as u8))
    }

    /// The shorter turn to `other`; clockwise is positive.
    pub(crate) fn turn_to(self, other: Heading) -> i32 {
        other.0.wrapping_sub(self.0).cast_signed().into()
    }

    /// The point that lies `length` from `from` in this direction.
    pub(crate) fn ahead(self, from: Point, length: i32) -> Point {
        let dx = SINES[usize::from(self.0.wrapping_add(64))] * length / FINE;
        let dy = SINES[usize::from(self.0)] * length / FINE;
        Point::new(from.x + dx, from.y + dy)
    }
}
