//! The lattice of diamonds on which map editors paint.
//!
//! Lattice point `(x, y)` lies at pixel `(64 x, 32 y)`. A diamond is centred on each point with an even `x + y`, and its
//! four corners are the points next to it. Corners reach one step beyond the map.

use std::ops::{Index, IndexMut};

use star_edit_chk::{Point, TILE};

/// The steps from a diamond to its north, east, south and west corners, and from a corner to its diamonds.
pub(crate) const COMPASS_STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
/// The steps from a corner to the other corners of its diamonds. The first four run along a diamond's side.
pub(crate) const NEIGHBOUR_STEPS: [(i32, i32); 8] =
    [(1, 1), (-1, 1), (-1, -1), (1, -1), (2, 0), (0, 2), (-2, 0), (0, -2)];

/// A lattice point with an odd `x + y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Corner {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Corner {
    pub(crate) fn offset(self, (dx, dy): (i32, i32)) -> Corner {
        Corner { x: self.x + dx, y: self.y + dy }
    }

    /// The corner so many steps to the south-east and so many to the south-west.
    #[inline]
    pub(crate) fn diagonal(self, south_east: i32, south_west: i32) -> Corner {
        self.offset((south_east - south_west, south_east + south_west))
    }

    pub(crate) fn pixel(self) -> Point {
        Point::new(self.x * 2 * TILE, self.y * TILE)
    }
}

/// The size of a map's lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    /// The pairs of tiles in a row.
    pub(crate) columns: i32,
    pub(crate) rows: i32,
}

impl Lattice {
    pub(crate) fn of_map(width: u16, height: u16) -> Lattice {
        Lattice { columns: i32::from(width / 2), rows: i32::from(height) }
    }

    #[inline]
    pub(crate) fn has_diamond(self, x: i32, y: i32) -> bool {
        x >= 0 && x <= self.columns && y >= 0 && y <= self.rows
    }

    #[inline]
    pub(crate) fn contains(self, Corner { x, y }: Corner) -> bool {
        let columns_beyond = (-x).max(x - self.columns).max(0);
        let rows_beyond = (-y).max(y - self.rows).max(0);
        columns_beyond + rows_beyond <= 1
    }

    /// Whether a corner is far enough from the edges for a lane to run through it.
    #[inline]
    pub(crate) fn is_inland(self, Corner { x, y }: Corner) -> bool {
        x >= 1 && x < self.columns && y >= 2 && y < self.rows - 3
    }

    pub(crate) fn diamonds(self) -> impl Iterator<Item = (i32, i32)> {
        (0..=self.rows).flat_map(move |y| (y % 2..=self.columns).step_by(2).map(move |x| (x, y)))
    }

    /// Every corner, row by row.
    pub(crate) fn corners(self) -> impl DoubleEndedIterator<Item = Corner> {
        (-1..self.rows + 2).flat_map(move |y| {
            let beyond = i32::from(y >= 0 && y <= self.rows);
            let first = if y % 2 == 0 { 1 - 2 * beyond } else { 0 };
            let count = (self.columns + beyond - first) / 2 + 1;
            (0..count).map(move |index| Corner { x: first + 2 * index, y })
        })
    }

    /// The corners at most `reach` steps from one, each with its distance in steps. They form a diamond.
    #[inline]
    pub(crate) fn around(self, middle: Corner, reach: i32) -> impl Iterator<Item = (Corner, i32)> {
        let all = (-reach..reach + 1)
            .flat_map(move |a| (-reach..reach + 1).map(move |b| (middle.diagonal(a, b), a.abs().max(b.abs()))));
        all.filter(move |&(corner, _)| self.contains(corner))
    }

    #[inline]
    pub(crate) fn neighbours(self, corner: Corner) -> impl Iterator<Item = Corner> {
        NEIGHBOUR_STEPS.into_iter().map(move |step| corner.offset(step)).filter(move |&next| self.contains(next))
    }

    /// The corner on the map that is nearest to a point.
    pub(crate) fn nearest(self, point: Point) -> Corner {
        let x = point.x.clamp(0, self.columns * 2 * TILE - 1);
        let y = point.y.clamp(0, self.rows * TILE - 1);
        let column = x / (2 * TILE);
        let row = y / TILE;
        // A pair of tiles has corners at two opposite ends, and a diagonal divides it between them.
        let across = x % (2 * TILE);
        let down = 2 * (y % TILE);
        let (dx, dy) = match (column + row) % 2 {
            1 if across + down < 2 * TILE => (0, 0),
            1 => (1, 1),
            _ if across > down => (1, 0),
            _ => (0, 1),
        };
        Corner { x: column + dx, y: row + dy }
    }
}

/// One value for each corner.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    stride: i32,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub(crate) fn new(lattice: Lattice, value: T) -> Grid<T> {
        let stride = lattice.columns / 2 + 2;
        Grid { stride, values: vec![value; (stride * (lattice.rows + 3)) as usize] }
    }
}

impl<T: Clone + Default> Grid<T> {
    pub(crate) fn from_fn(lattice: Lattice, mut value: impl FnMut(Corner) -> T) -> Grid<T> {
        let mut grid = Grid::new(lattice, T::default());
        lattice.corners().for_each(|corner| grid[corner] = value(corner));
        grid
    }
}

impl<T> Index<Corner> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, corner: Corner) -> &T {
        &self.values[((corner.y + 1) * self.stride + ((corner.x + 1) >> 1)) as usize]
    }
}

impl<T> IndexMut<Corner> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, corner: Corner) -> &mut T {
        &mut self.values[((corner.y + 1) * self.stride + ((corner.x + 1) >> 1)) as usize]
    }
}
