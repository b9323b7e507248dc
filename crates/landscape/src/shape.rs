//! The areas that can be painted, and the corners and tiles inside them.

use std::ops::Range;

use star_edit_chk::{Point, Rect, TILE};

use crate::PaintError;
use crate::lattice::{Corner, Lattice};

/// The most points in a path or an outline.
pub const MAX_POINTS: usize = 256;
/// No coordinate, radius or width may be larger than this many pixels, which is eight times the largest map.
const MAX_PIXELS: u32 = 1 << 16;

/// An area of a map, in pixels. It may reach over the edge.
///
/// Terrain is painted on corners that lie 4 tiles apart in a row, so an edge comes out within 2 tiles of where it is
/// drawn. A shape that is too small or too thin to hold a corner takes the nearest ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A box. Swapped edges are put in order.
    Box(Rect),
    /// A disc.
    Circle {
        /// Its middle.
        center: Point,
        /// Half its width.
        radius: i32,
    },
    /// A band with round ends, such as a river or a road.
    Path {
        /// The points along its middle; at least two.
        points: Vec<Point>,
        /// Its whole width.
        width: i32,
    },
    /// The inside of a polygon of at least three points. It closes by itself.
    Outline(Vec<Point>),
}

impl Shape {
    fn check(&self) -> Result<(), PaintError> {
        let (points, least, size) = match self {
            Shape::Box(rect) => (&[Point::new(rect.left, rect.top), Point::new(rect.right, rect.bottom)][..], 2, 0),
            Shape::Circle { center, radius } => (std::slice::from_ref(center), 1, *radius),
            Shape::Path { points, width } => (&points[..], 2, *width),
            Shape::Outline(points) => (&points[..], 3, 0),
        };
        if !(least..=MAX_POINTS).contains(&points.len()) {
            return Err(PaintError::PointCount { count: points.len(), least });
        }
        if size < 0 {
            return Err(PaintError::NegativeSize(size));
        }
        let mut numbers = points.iter().flat_map(|point| [point.x, point.y]).chain([size]);
        match numbers.find(|number| number.unsigned_abs() > MAX_PIXELS) {
            Some(number) => Err(PaintError::TooLarge { number, most: MAX_PIXELS }),
            None => Ok(()),
        }
    }

    /// The stretches of one row of pixels that are inside. They may overlap.
    fn spans(&self, y: i32) -> Vec<Range<i32>> {
        match self {
            Shape::Box(rect) => {
                let is_inside = (rect.top.min(rect.bottom)..rect.top.max(rect.bottom)).contains(&y);
                is_inside.then(|| rect.left.min(rect.right)..rect.left.max(rect.right)).into_iter().collect()
            }
            Shape::Circle { center, radius } => disc_span(*center, *radius, y).into_iter().collect(),
            Shape::Outline(points) => polygon_spans(points, y),
            Shape::Path { points, width } => {
                let joints = points.iter().filter_map(|&point| disc_span(point, width / 2, y));
                let stretches = points.windows(2).flat_map(|ends| polygon_spans(&band(ends[0], ends[1], width / 2), y));
                joints.chain(stretches).collect()
            }
        }
    }

    /// A line that is painted however thin the shape is.
    fn spine(&self) -> Vec<Point> {
        match self {
            Shape::Path { points, .. } => points.clone(),
            Shape::Circle { center, .. } => vec![*center],
            Shape::Box(rect) if rect.width().abs() < 2 * TILE => {
                vec![Point::new(rect.center().x, rect.top), Point::new(rect.center().x, rect.bottom)]
            }
            Shape::Box(rect) if rect.height().abs() < TILE => {
                vec![Point::new(rect.left, rect.center().y), Point::new(rect.right, rect.center().y)]
            }
            Shape::Box(_) | Shape::Outline(_) => Vec::new(),
        }
    }

    /// The corners inside, some of them more than once. Those beyond the map count where the shape touches its edge.
    pub(crate) fn corners(&self, lattice: Lattice) -> Result<Vec<Corner>, PaintError> {
        self.check()?;
        let map = Rect::new(0, 0, lattice.columns * 2 * TILE, lattice.rows * TILE);
        let mut corners = Vec::new();
        for y in -1..=lattice.rows + 1 {
            for span in merged(self.spans((y * TILE).clamp(0, map.bottom - 1)), map.right) {
                let first = if span.start == 0 { -1 } else { (span.start + 2 * TILE - 1) / (2 * TILE) };
                let last = if span.end == map.right { lattice.columns + 1 } else { (span.end - 1) / (2 * TILE) };
                let row = (first..=last).filter(|x| (x + y) % 2 != 0).map(|x| Corner { x, y });
                corners.extend(row.filter(|&corner| lattice.contains(corner)));
            }
        }
        let spine = self.spine();
        let along_spine = spine.windows(2).flat_map(|ends| steps(ends[0], ends[1])).chain(spine.first().copied());
        corners.extend(along_spine.filter(|&point| map.contains(point)).map(|point| lattice.nearest(point)));
        if corners.is_empty() {
            let fallback = match self {
                Shape::Box(rect) => Some(rect.center()),
                Shape::Outline(points) => points.first().copied(),
                _ => None,
            };
            corners.push(lattice.nearest(fallback.filter(|&point| map.contains(point)).ok_or(PaintError::OffMap)?));
        }
        Ok(corners)
    }

    /// The column and row of each tile whose middle is inside, once.
    pub(crate) fn tiles(&self, width: i32, height: i32) -> Result<Vec<(i32, i32)>, PaintError> {
        self.check()?;
        let mut tiles = Vec::new();
        for row in 0..height {
            for span in merged(self.spans(row * TILE + TILE / 2), width * TILE) {
                let first_from = |pixel: i32| (pixel + TILE / 2 - 1) / TILE;
                tiles.extend((first_from(span.start)..first_from(span.end)).map(|column| (column, row)));
            }
        }
        if tiles.is_empty() { Err(PaintError::OffMap) } else { Ok(tiles) }
    }
}

/// Cuts spans to the map, and joins those that overlap.
fn merged(mut spans: Vec<Range<i32>>, right: i32) -> Vec<Range<i32>> {
    spans.sort_by_key(|span| span.start);
    let mut joined: Vec<Range<i32>> = Vec::new();
    for span in spans.into_iter().map(|span| span.start.max(0)..span.end.min(right)).filter(|span| !span.is_empty()) {
        match joined.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => joined.push(span),
        }
    }
    joined
}

fn disc_span(center: Point, radius: i32, y: i32) -> Option<Range<i32>> {
    let half = (i64::from(radius).pow(2) - i64::from(y - center.y).pow(2)).checked_isqrt()? as i32;
    Some(center.x - half..center.x + half + 1)
}

fn polygon_spans(points: &[Point], y: i32) -> Vec<Range<i32>> {
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let mut crossings: Vec<i32> = edges
        .filter(|(from, to)| (from.y <= y) != (to.y <= y))
        .map(|(from, to)| from.x + (i64::from(to.x - from.x) * i64::from(y - from.y) / i64::from(to.y - from.y)) as i32)
        .collect();
    crossings.sort_unstable();
    crossings.chunks_exact(2).map(|pair| pair[0]..pair[1]).collect()
}

fn length(from: Point, to: Point) -> i64 {
    (i64::from(to.x - from.x).pow(2) + i64::from(to.y - from.y).pow(2)).isqrt().max(1)
}

/// The rectangle that reaches `half` pixels to each side of a line.
fn band(from: Point, to: Point, half: i32) -> [Point; 4] {
    let scaled = |delta: i32| (i64::from(delta) * i64::from(half) / length(from, to)) as i32;
    let dx = scaled(from.y - to.y);
    let dy = scaled(to.x - from.x);
    [(from, 1), (to, 1), (to, -1), (from, -1)].map(|(end, side)| Point::new(end.x + side * dx, end.y + side * dy))
}

/// Points along a line, near enough to each other to miss no corner.
fn steps(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let count = length(from, to) / i64::from(TILE / 2) + 1;
    (0..=count).map(move |step| {
        let part = |delta: i32| (i64::from(delta) * step / count) as i32;
        Point::new(from.x + part(to.x - from.x), from.y + part(to.y - from.y))
    })
}
