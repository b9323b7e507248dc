//! A map's ground, and the questions that need no search.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use star_edit_chk::{Player, Point, Rect, Scenario, Tileset, UnitType};

use crate::areas::Areas;
use crate::bases::Base;
use crate::grid::{BitGrid, CELL, TILE, cell_of, spans};
use crate::ground::{Layer, SIZES};
use crate::object::{Object, Role, Shape};
use crate::tileset::{Kind, Tile};

/// The game takes maps of up to this many tiles each way. Of a larger map, only that much is looked at.
pub const MAX_SIDE: u16 = 256;
/// Tiles that the game closes at each end of the second row from the bottom.
const CLOSED_CORNER: usize = 5;
/// Blocked patches smaller than this many tiles are rocks and trees, not walls.
const SMALLEST_WALL_TILES: u32 = 10;

/// The ground of one map, with the objects placed on it.
///
/// Making one costs a pass over the tiles. Areas, route graphs and bases are worked out when first asked for and then
/// kept, so make one per map and share it; it is `Send + Sync`.
#[derive(Clone)]
pub struct Terrain {
    tileset: Tileset,
    pub(crate) columns: i32,
    pub(crate) rows: i32,
    tiles: Vec<Tile>,
    pub(crate) walk: BitGrid,
    objects: Vec<Object>,
    /// For each walker size: by terrain alone, then with obstacles.
    pub(crate) layers: [[OnceLock<Layer>; SIZES]; 2],
    pub(crate) bases: OnceLock<Vec<Base>>,
    open_ground: OnceLock<BitGrid>,
    occupied: OnceLock<BitGrid>,
}

/// What the ground in a box is like. Only the part on the map counts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The share of the box that can be walked on, from 0 to 1.
    pub walkable: f64,
    /// The share of its tiles that can be built on.
    pub buildable: f64,
    /// The levels of its walkable tiles, ascending.
    pub levels: Vec<u8>,
    /// The name of its most common terrain; `None` if the box is off the map.
    pub terrain: Option<&'static str>,
    /// How many of its tiles are [unknown](Kind::Unknown).
    pub unknown_tiles: u32,
}

impl Terrain {
    /// Reads the tiles, placed units and units placed as sprites of a scenario.
    pub fn new(scenario: &Scenario<'_>) -> Terrain {
        let (width, height) = scenario.dimensions();
        let whole = scenario.tiles();
        let (stored, stride) = (whole.len(), usize::from(width.max(1)));
        let half = u16::try_from(stored / stride).map_or(0, |row| scenario.tile((stored % stride) as u16, row));
        let ids = whole.iter().map(|id| id.get()).chain([half]);
        let mut terrain = Terrain::from_tiles(scenario.tileset(), width, height, ids);
        let placed = scenario.units().iter().map(Object::from);
        let others = placed.chain(scenario.sprites().iter().filter_map(Object::from_sprite));
        let starts = scenario.start_locations().map(|(player, at)| Object::new(UnitType::START_LOCATION, player, at));
        for object in starts.chain(others.filter(|object| object.unit != UnitType::START_LOCATION)) {
            terrain.add_object(object);
        }
        terrain
    }

    /// Makes bare ground from tile ids, row by row from the top left. Tiles that are missing at the end are empty.
    pub fn from_tiles(tileset: Tileset, width: u16, height: u16, ids: impl IntoIterator<Item = u16>) -> Terrain {
        let (columns, rows) = (usize::from(width.min(MAX_SIDE)), usize::from(height.min(MAX_SIDE)));
        let mut ids = ids.into_iter().fuse();
        let mut walk = BitGrid::new(columns as i32 * 4, rows as i32 * 4);
        let mut tiles = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            for column in 0..columns {
                let tile = Tile::of(tileset, ids.next().unwrap_or(0));
                let in_corner = column < CLOSED_CORNER || column + CLOSED_CORNER >= columns;
                let tile = if row + 1 == rows || (row + 2 == rows && in_corner) { tile.closed() } else { tile };
                walk.set_tile(column, row, tile.walk_mask());
                tiles.push(tile);
            }
            ids.by_ref().take(usize::from(width) - columns).for_each(drop);
        }
        Terrain {
            tileset,
            columns: columns as i32,
            rows: rows as i32,
            tiles,
            walk,
            objects: Vec::new(),
            layers: Default::default(),
            bases: OnceLock::new(),
            open_ground: OnceLock::new(),
            occupied: OnceLock::new(),
        }
    }

    /// The tileset.
    pub fn tileset(&self) -> Tileset {
        self.tileset
    }

    /// The whole map in pixels.
    pub fn bounds(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.columns * TILE, bottom: self.rows * TILE }
    }

    /// The tile under a point, or `None` off the map. The game closes the bottom row and five tiles at each end of the
    /// row above it, and those are reported as blocked.
    pub fn tile_at(&self, point: Point) -> Option<Tile> {
        self.tile(point.x.div_euclid(TILE), point.y.div_euclid(TILE))
    }

    #[inline]
    pub(crate) fn tile(&self, column: i32, row: i32) -> Option<Tile> {
        let inside = column >= 0 && column < self.columns && row >= 0 && row < self.rows;
        inside.then(|| self.tiles[(row * self.columns + column) as usize])
    }

    /// The tiles on the map that `rect` touches.
    pub(crate) fn tiles_in(&self, rect: Rect) -> impl Iterator<Item = Tile> {
        let (columns, rows) = rect.intersection(self.bounds()).map_or((0..0, 0..0), |rect| spans(rect, TILE));
        rows.flat_map(move |row| columns.clone().filter_map(move |column| self.tile(column, row)))
    }

    /// Whether the terrain at this very point can be walked on. Whether a unit has room there is for
    /// [`fits`](Self::fits), and whether the spot leads anywhere is for [`ground`](Self::ground).
    pub fn is_walkable(&self, point: Point) -> bool {
        self.walk.get(cell_of(point))
    }

    /// Sums up the ground in a box.
    pub fn survey(&self, rect: Rect) -> Survey {
        let Some(rect) = rect.intersection(self.bounds()) else { return Survey::default() };
        let (mut names, mut levels) = (BTreeMap::new(), [false; 3]);
        let (mut tiles, mut buildable, mut unknown_tiles) = (0u32, 0u32, 0);
        for tile in self.tiles_in(rect) {
            *names.entry(tile.name()).or_insert(0u32) += 1;
            levels[usize::from(tile.level())] |= tile.walk_mask() != 0;
            tiles += 1;
            buildable += u32::from(tile.is_buildable());
            unknown_tiles += u32::from(tile.kind() == Kind::Unknown);
        }
        let (columns, rows) = spans(rect, CELL);
        Survey {
            walkable: f64::from(self.walk.count(rect)) / (columns.len() * rows.len()) as f64,
            buildable: f64::from(buildable) / f64::from(tiles),
            levels: (0..3).filter(|&level| levels[usize::from(level)]).collect(),
            terrain: names.into_iter().max_by_key(|&(_, count)| count).map(|(name, _)| name),
            unknown_tiles,
        }
    }

    /// Everything that is placed on the map.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The start locations, in the order of their players. Of several for one player, the last counts.
    pub fn starts(&self) -> Vec<(Player, Point)> {
        let starts = self.objects.iter().filter(|object| object.unit == UnitType::START_LOCATION);
        let by_player: BTreeMap<u8, Point> = starts.map(|start| (start.owner.0, start.position)).collect();
        by_player.into_iter().map(|(player, at)| (Player(player), at)).collect()
    }

    /// Adds an object, so that later searches keep clear of it. What was worked out about the terrain alone is kept.
    /// An object off the map, or of a type that the game does not have, is ignored.
    pub fn add_object(&mut self, object: Object) {
        if object.unit.is_type() && self.tile_at(object.position).is_some() {
            self.forget(&object);
            if let Some(occupied) = self.occupied.get_mut() {
                occupy(occupied, &object);
            }
            self.objects.push(object);
        }
    }

    /// Removes the objects for which `keep` is false.
    pub fn retain_objects(&mut self, keep: impl FnMut(&Object) -> bool) {
        let (kept, removed): (Vec<Object>, Vec<Object>) = self.objects.iter().copied().partition(keep);
        self.objects = kept;
        for object in &removed {
            self.forget(object);
            self.occupied.take();
        }
    }

    /// Drops what depends on whether `object` is there.
    fn forget(&mut self, object: &Object) {
        let role = Role::of(object.unit);
        if role.is_obstacle() {
            self.layers[1].iter_mut().for_each(|layer| drop(layer.take()));
        }
        if role.is_resource() || role == Role::Start {
            self.bases.take();
        }
    }

    /// The cells that any solid object touches.
    pub(crate) fn occupied(&self) -> &BitGrid {
        self.occupied.get_or_init(|| {
            let mut occupied = BitGrid::new(self.walk.width, self.walk.height);
            self.objects.iter().for_each(|object| occupy(&mut occupied, object));
            occupied
        })
    }

    /// The walkable cells, and the small blocked patches among them.
    pub(crate) fn open_ground(&self) -> &BitGrid {
        self.open_ground.get_or_init(|| {
            let mut open = self.walk.clone();
            for (strip, patch) in Areas::of(&self.walk.inverted()).strips() {
                if patch.tiles() < SMALLEST_WALL_TILES {
                    open.fill(strip, true);
                }
            }
            open
        })
    }
}

fn occupy(grid: &mut BitGrid, object: &Object) {
    if object.takes_room() {
        grid.fill(Shape::of(object.unit).footprint(object.position), true);
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("tileset", &self.tileset)
            .field("tiles", &(self.columns, self.rows))
            .field("objects", &self.objects.len())
            .finish_non_exhaustive()
    }
}
