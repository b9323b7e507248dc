//! The ground on which a battle is fought.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use star_edit_chk::{Point, Rect, TILE};
use star_edit_terrain::Terrain;

/// The side of the cells in which the game says where one can walk.
pub(crate) const CELL: i32 = 8;
/// The side of the nodes on which routes are searched.
pub(crate) const NODE: i32 = 16;
/// The cells that the largest ground unit, the Ultralisk, needs each way.
pub(crate) const LARGEST: u8 = 5;

/// How much room there is at each spot: the side, in cells, of the free square that has its top left corner there.
#[derive(Clone)]
pub(crate) struct Clearance {
    columns: i32,
    rows: i32,
    cells: Vec<u8>,
    /// The best of each node's four cells. A closed border runs round the map, so that every node has neighbours.
    pub(crate) nodes: Vec<u8>,
}

impl Clearance {
    fn new(columns: i32, rows: i32, is_free: impl Fn(i32, i32) -> bool) -> Clearance {
        let cells = vec![0; (columns * rows) as usize];
        let nodes = vec![0; ((columns / 2 + 2) * (rows / 2 + 2)) as usize];
        let mut clearance = Clearance { columns, rows, cells, nodes };
        clearance.measure(0..columns, 0..rows, is_free);
        clearance
    }

    /// Measures again after the cells in these columns and rows have changed.
    pub(crate) fn measure(&mut self, columns: Range<i32>, rows: Range<i32>, is_free: impl Fn(i32, i32) -> bool) {
        let columns = (columns.start - i32::from(LARGEST)).max(0)..columns.end;
        let rows = (rows.start - i32::from(LARGEST)).max(0)..rows.end;
        for y in rows.clone().rev() {
            for x in columns.clone().rev() {
                let beyond = self.at(x + 1, y).min(self.at(x, y + 1)).min(self.at(x + 1, y + 1));
                self.cells[(y * self.columns + x) as usize] = if is_free(x, y) { LARGEST.min(beyond + 1) } else { 0 };
            }
        }
        for y in (rows.start & !1..rows.end).step_by(2) {
            for x in (columns.start & !1..columns.end).step_by(2) {
                let node = self.node(x / 2, y / 2);
                self.nodes[node] =
                    self.at(x, y).max(self.at(x + 1, y)).max(self.at(x, y + 1)).max(self.at(x + 1, y + 1));
            }
        }
    }

    #[inline]
    pub(crate) fn at(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        if is_inside { self.cells[(y * self.columns + x) as usize] } else { 0 }
    }

    /// Whether a walker of `size` cells has room with its centre here.
    #[inline]
    pub(crate) fn admits(&self, center: Point, size: u8) -> bool {
        let corner = corner(center, size);
        self.at(corner.x.div_euclid(CELL), corner.y.div_euclid(CELL)) >= size
    }

    /// The distance in `nodes` from one row to the next.
    pub(crate) fn stride(&self) -> usize {
        self.columns as usize / 2 + 2
    }

    /// The index of a node, or of the border beside it if it is off the map.
    pub(crate) fn node(&self, x: i32, y: i32) -> usize {
        (y.clamp(-1, self.rows / 2) + 1) as usize * self.stride() + (x.clamp(-1, self.columns / 2) + 1) as usize
    }

    /// The column and row of a node.
    pub(crate) fn place_of(&self, node: usize) -> (i32, i32) {
        ((node % self.stride()) as i32 - 1, (node / self.stride()) as i32 - 1)
    }

    /// Where in a node a walker of `size` cells has the most room.
    pub(crate) fn spot_in(&self, node: usize, size: u8) -> Point {
        let (x, y) = self.place_of(node);
        let cells = [(2 * x, 2 * y), (2 * x + 1, 2 * y), (2 * x, 2 * y + 1), (2 * x + 1, 2 * y + 1)];
        let (x, y) = cells.into_iter().find(|&(x, y)| self.at(x, y) >= size).unwrap_or(cells[0]);
        let half = i32::from(size) * CELL / 2;
        Point::new(x * CELL + half, y * CELL + half)
    }
}

/// The middle of the top left cell of a walker.
#[inline]
pub(crate) fn corner(center: Point, size: u8) -> Point {
    let reach = (i32::from(size) - 1) * CELL / 2;
    Point::new(center.x - reach, center.y - reach)
}

/// Where units can walk, and how high the ground is. Make one for a map, and share it among its battles.
#[derive(Clone)]
pub struct Field {
    bounds: Rect,
    levels: Vec<u8>,
    pub(crate) clearance: Clearance,
    /// For each size of walker, the number of the connected area that each node lies in; 0 where it cannot be.
    areas: [OnceLock<Vec<u32>>; LARGEST as usize + 1],
}

impl Field {
    /// The ground of a map, without the things that are placed on it.
    pub fn new(terrain: &Terrain) -> Field {
        let level = |point| terrain.tile_at(point).map_or(0, |tile| tile.level());
        Field::drawn(terrain.bounds(), |point| terrain.is_walkable(point), level)
    }

    pub(crate) fn drawn(bounds: Rect, is_walkable: impl Fn(Point) -> bool, level: impl Fn(Point) -> u8) -> Field {
        let tiles = (0..bounds.bottom / TILE).flat_map(|y| (0..bounds.right / TILE).map(move |x| (x, y)));
        let is_free = |x, y| is_walkable(Point::new(x * CELL, y * CELL));
        Field {
            bounds,
            levels: tiles.map(|(x, y)| level(Point::new(x * TILE, y * TILE))).collect(),
            clearance: Clearance::new(bounds.right / CELL, bounds.bottom / CELL, is_free),
            areas: Default::default(),
        }
    }

    /// The whole field in pixels.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn level(&self, point: Point) -> u8 {
        let tile = point.y / TILE * (self.bounds.right / TILE) + point.x / TILE;
        self.levels.get(tile as usize).copied().unwrap_or(0)
    }

    pub(crate) fn areas(&self, size: u8) -> &[u32] {
        self.areas[usize::from(size)].get_or_init(|| {
            let nodes = &self.clearance.nodes;
            let stride = self.clearance.stride();
            let mut areas = vec![0; nodes.len()];
            let mut pending = Vec::new();
            for first in 0..nodes.len() {
                pending.push(first);
                while let Some(node) = pending.pop() {
                    if nodes[node] >= size && areas[node] == 0 {
                        areas[node] = first as u32;
                        pending.extend([node - stride, node + stride, node - 1, node + 1]);
                    }
                }
            }
            areas
        })
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
