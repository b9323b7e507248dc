//! The ground as a unit of one size meets it: what connects, and how far apart things are.

use std::sync::OnceLock;

use star_edit_chk::{Player, Point, Rect, UnitType};

use crate::areas::{Area, Areas};
use crate::graph::Graph;
use crate::grid::{BitGrid, CELL, Cell, TILE, cell_of, spans};
use crate::object::Shape;
use crate::terrain::Terrain;

/// Walkers measure from 1 to this many cells. The largest ground unit, the Ultralisk, needs 5.
pub(crate) const SIZES: usize = 8;
/// A point belongs to the nearest free cell within this many cells.
const SNAP_REACH: i32 = 4;
/// The same for a point under an obstacle, which may be a large building in a crowded base.
const OBSTACLE_REACH: i32 = 24;
/// An area smaller than this is a sliver or a pocket, and no search for a place starts in it.
pub(crate) const USEFUL_TILES: u32 = 6;
/// The side of the square of open ground that a spot needs for a fight or a camp.
const ELBOW_ROOM: i32 = 5 * TILE;

/// Who is walking: the size of the unit, and whether placed obstacles stop it.
///
/// The default is the size of a Marine, by terrain alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    cells: u8,
    obstacles: bool,
}

impl Walker {
    /// A walker as large as this unit type. Whether the type flies is not looked at; see [`Role`](crate::Role).
    pub fn of(unit: UnitType) -> Walker {
        let (width, height) = Shape::of(unit).size();
        Walker::sized(width.max(height) as u32)
    }

    /// A walker that needs a square of this many pixels, rounded up to a multiple of 8 between 8 and 64.
    pub fn sized(pixels: u32) -> Walker {
        Walker { cells: pixels.div_ceil(CELL as u32).clamp(1, SIZES as u32) as u8, obstacles: false }
    }

    /// The same walker, stopped also by buildings, resources, eggs and closed doors, whoever owns them.
    #[must_use]
    pub fn with_obstacles(self) -> Walker {
        Walker { obstacles: true, ..self }
    }
}

impl Default for Walker {
    fn default() -> Walker {
        Walker::of(UnitType::TERRAN_MARINE)
    }
}

#[derive(Clone)]
pub(crate) struct Layer {
    /// The cells on which the walker's top left corner can be.
    free: BitGrid,
    areas: Areas,
    graph: OnceLock<Graph>,
}

/// A [`Terrain`] as one [`Walker`] meets it. It is a cheap view: what it works out stays with the terrain.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    terrain: &'a Terrain,
    walker: Walker,
}

impl Terrain {
    /// The ground as `walker` meets it.
    pub fn ground(&self, walker: Walker) -> Ground<'_> {
        Ground { terrain: self, walker }
    }
}

impl<'a> Ground<'a> {
    /// The terrain that this is a view of.
    pub fn terrain(&self) -> &'a Terrain {
        self.terrain
    }

    /// The area that a point belongs to: that of the nearest spot within a tile where the walker can stand. For a point
    /// under an obstacle it is the area around the obstacle. `None` means that the point is off the ground.
    pub fn area_at(&self, point: Point) -> Option<Area> {
        self.areas().at(self.footing(point)?)
    }

    /// The areas from which the walker can get some part of itself into `rect`, which is what a Bring condition asks.
    /// The largest comes first.
    pub fn areas_touching(&self, rect: Rect) -> Vec<Area> {
        let Some(rect) = rect.intersection(self.terrain.bounds()) else { return Vec::new() };
        let (columns, rows) = spans(rect, CELL);
        let reach = self.size() - 1;
        self.areas().within(columns.start - reach..columns.end, rows.start - reach..rows.end)
    }

    /// Whether the walker can get from one point to the other.
    pub fn connected(&self, a: Point, b: Point) -> bool {
        self.area_at(a).is_some_and(|area| self.area_at(b) == Some(area))
    }

    /// The players whose start location lies in `area`.
    pub fn starts_in(&self, area: Area) -> Vec<Player> {
        let starts = self.terrain.starts().into_iter();
        starts.filter(|&(_, start)| self.area_at(start) == Some(area)).map(|(player, _)| player).collect()
    }

    /// The nearest point, in a straight line, where the walker can stand in an area that is more than a sliver. If
    /// `reachable_from` is given, the point is also connected to it.
    pub fn nearest_ground(&self, point: Point, reachable_from: Option<Point>) -> Option<Point> {
        let wanted = match reachable_from {
            Some(from) => Some(self.area_at(from)?),
            None => None,
        };
        let accept = |area: Area| wanted.map_or(area.tiles() >= USEFUL_TILES, |wanted| area == wanted);
        let bounds = self.terrain.bounds();
        let inside = Point { x: point.x.min(bounds.right - 1).max(0), y: point.y.min(bounds.bottom - 1).max(0) };
        let (center, free) = (self.corner_cell(inside), self.free());
        let cell =
            free.nearest(center, free.width.max(free.height), |cell| self.areas().at(cell).is_some_and(accept))?;
        Some(if cell == center { inside } else { self.center_of(cell) })
    }

    /// The spot with the longest walk to the nearest of `places`, among those connected to the first of them. It has
    /// five by five tiles of open ground around it, unless no reachable spot has.
    pub fn farthest_from(&self, places: &[Point]) -> Option<Point> {
        let area = self.area_at(*places.first()?)?;
        let sources = places.iter().filter_map(|&place| self.footing(place));
        let graph = self.graph();
        let by_distance: Vec<usize> =
            graph.search(sources.filter(|&cell| self.areas().at(cell) == Some(area))).collect();
        let spots = || by_distance.iter().rev().map(|&node| self.center_of(graph.cell(node)));
        let roomy = |&spot: &Point| {
            let room = Rect::centered(spot, ELBOW_ROOM, ELBOW_ROOM);
            self.terrain.walk.all(room) && !self.terrain.occupied().any(room.grown(-TILE))
        };
        spots().find(roomy).or_else(|| spots().next())
    }

    fn size(&self) -> i32 {
        i32::from(self.walker.cells)
    }

    fn layer(&self) -> &'a Layer {
        let Walker { cells, obstacles } = self.walker;
        self.terrain.layers[usize::from(obstacles)][usize::from(cells) - 1].get_or_init(|| {
            let mut free = self.terrain.walk.clone();
            for object in self.terrain.objects().iter().filter(|object| obstacles && object.is_obstacle()) {
                free.fill(object.bounds(), false);
            }
            free.erode(self.size());
            Layer { areas: Areas::of(&free), free, graph: OnceLock::new() }
        })
    }

    pub(crate) fn free(&self) -> &'a BitGrid {
        &self.layer().free
    }

    pub(crate) fn areas(&self) -> &'a Areas {
        &self.layer().areas
    }

    pub(crate) fn graph(&self) -> &'a Graph {
        self.layer().graph.get_or_init(|| Graph::of(self.free()))
    }

    /// The cell under the top left corner of the walker when its centre is at `point`.
    fn corner_cell(&self, point: Point) -> Cell {
        let (x, y) = cell_of(point);
        (x - self.size() / 2, y - self.size() / 2)
    }

    pub(crate) fn center_of(&self, (x, y): Cell) -> Point {
        let half = self.size() * CELL / 2;
        Point { x: x * CELL + half, y: y * CELL + half }
    }

    /// The free cell that `point` belongs to.
    pub(crate) fn footing(&self, point: Point) -> Option<Cell> {
        self.terrain.tile_at(point)?;
        let center = self.corner_cell(point);
        let near = self.free().nearest(center, SNAP_REACH, |_| true);
        let useful = |cell: Cell| self.areas().at(cell).is_some_and(|area| area.tiles() >= USEFUL_TILES);
        if !self.walker.obstacles || near.is_some_and(|cell| cell == center || useful(cell)) {
            return near;
        }
        let bare = self.terrain.ground(Walker { obstacles: false, ..self.walker });
        let area = bare.area_at(point)?;
        let around = |cell: Cell| useful(cell) && bare.areas().at(cell) == Some(area);
        self.free().nearest(center, OBSTACLE_REACH, around).or(near)
    }

    /// Spots about a tile apart that the walker can reach from `near`, or from the ground nearest to it, in the order of
    /// their ground distance. The first is that starting point itself.
    pub(crate) fn spots_from(&self, near: Point) -> impl Iterator<Item = Point> + use<'a> {
        self.walks_from(near).map(|(spot, _)| spot)
    }

    /// The same spots, each with its ground distance in pixels.
    pub(crate) fn walks_from(&self, near: Point) -> impl Iterator<Item = (Point, u32)> + use<'a> {
        let ground = *self;
        let start = self.nearest_ground(near, None);
        let mut search = None;
        let farther = std::iter::from_fn(move || {
            let graph = ground.graph();
            let search = search.get_or_insert_with(|| graph.search(start.and_then(|start| ground.footing(start))));
            let node = search.next()?;
            Some((ground.center_of(graph.cell(node)), search.walk_to(node)))
        });
        start.map(|start| (start, 0)).into_iter().chain(farther)
    }
}
