//! Finding room for units and buildings near a point. Editors and compilers all ask this one routine.

mod buildings;
mod units;

use star_edit_chk::{Player, Point, Rect, UnitType};

use crate::grid::{BitGrid, TILE};
use crate::ground::Ground;
use crate::object::{Role, Shape};
use crate::room::MAX_GROUP;
use crate::terrain::Terrain;

/// A spot on another level than the one asked for counts as this much farther away.
const OTHER_LEVEL: u32 = 20 * TILE as u32;

/// A request for room, which [`Ground::find_room`] answers.
///
/// ```
/// use star_edit_chk::{Player, Point, Tileset, UnitType};
/// use star_edit_terrain::{Object, Placement, Terrain, Walker};
///
/// let mut terrain = Terrain::from_tiles(Tileset::JUNGLE, 64, 64, [0x20; 64 * 64]);
/// terrain.add_object(Object::new(UnitType::TERRAN_FACTORY, Player::PLAYER_1, Point::new(512, 496)));
/// let shop = Placement::new(UnitType::TERRAN_MACHINE_SHOP, 1, Point::new(400, 400)).owned_by(Player::PLAYER_1);
/// assert_eq!(terrain.ground(Walker::default()).find_room(&shop), Some(vec![Point::new(608, 512)]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Placement<'a> {
    unit: UnitType,
    count: usize,
    near: Point,
    owner: Option<Player>,
    is_squeezed: bool,
    needs_add_on_room: bool,
    pylon_for: Option<Point>,
    reserved: &'a [Rect],
}

impl<'a> Placement<'a> {
    /// Room for `count` units of one type, as near to a point as can be.
    pub fn new(unit: UnitType, count: usize, near: Point) -> Placement<'a> {
        Placement {
            unit,
            count,
            near,
            owner: None,
            is_squeezed: false,
            needs_add_on_room: false,
            pylon_for: None,
            reserved: &[],
        }
    }

    /// Room for a Pylon that powers the building whose centre is given.
    pub fn pylon_for(building: Point) -> Placement<'a> {
        Placement { pylon_for: Some(building), ..Placement::new(UnitType::PROTOSS_PYLON, 1, building) }
    }

    /// With an owner, add-ons attach to that player's buildings, and buildings move a few tiles to reach power or creep.
    #[must_use]
    pub fn owned_by(self, owner: Player) -> Placement<'a> {
        Placement { owner: Some(owner), ..self }
    }

    /// Rather than stray from the point, a building may stand against a wall or another building, where that closes no
    /// passage, or on level ground on which no player could build. The game leaves a placed building there.
    #[must_use]
    pub fn squeezed(self) -> Placement<'a> {
        Placement { is_squeezed: true, ..self }
    }

    /// Each building must have room for its add-on.
    #[must_use]
    pub fn with_add_on_room(self) -> Placement<'a> {
        Placement { needs_add_on_room: true, ..self }
    }

    /// Nothing on the ground is put into these boxes.
    #[must_use]
    pub fn avoiding(self, reserved: &'a [Rect]) -> Placement<'a> {
        Placement { reserved, ..self }
    }
}

impl Ground<'_> {
    /// A position for each unit of a request, or `None` if there is not room for all. Those on the ground can be reached
    /// on foot from the point, or from the ground nearest to it. Nothing is added to the terrain: see
    /// [`Terrain::add_object`].
    ///
    /// - Everything keeps to the level of the point if that has room within a short walk, and stays off beacons and the
    ///   spots where add-ons attach.
    /// - Ground units stand together, and flyers beside one another.
    /// - A building takes the point itself if it fits there. Any other keeps a tile of walkable ground around it and stays
    ///   out of mineral lines, so that it blocks no passage.
    /// - Refineries go on the nearest free geysers, and a single door on the point itself.
    pub fn find_room(&self, request: &Placement<'_>) -> Option<Vec<Point>> {
        let Placement { unit, count, near, .. } = *request;
        if count > MAX_GROUP {
            return None;
        }
        let shape = Shape::of(unit);
        let found = match shape.role {
            _ if count == 0 => Vec::new(),
            _ if unit.is_door() && count == 1 && self.terrain().tile_at(near).is_some() => vec![near],
            Role::Flyer => units::airspace(self.terrain(), shape, count, near),
            Role::Refinery => buildings::free_geysers(*self, count, near),
            role if role.is_on_grid() => buildings::plots(Room::new(*self, request)),
            _ => units::camp(Room::new(*self, request)),
        };
        if found.len() == count { Some(found) } else { None }
    }

    /// The point near `near` at which a trigger should create ground units: on the same level if that can be, and with as
    /// much free ground around it as is to be had close by. `None` if the map has no ground.
    pub fn arrival_point(&self, near: Point) -> Option<Point> {
        /// The side of a free square in tiles, and how many tiles of walking it is worth to find the largest instead.
        const CLEARINGS: [(i32, u32); 4] = [(5, 0), (3, 3), (2, 5), (1, 8)];
        let request = Placement::new(UnitType::TERRAN_MARINE, 1, near);
        let room = Room::new(*self, &request);
        let mut best: Option<(u32, Point)> = None;
        for (spot, walk) in self.walks_from(near) {
            if best.is_some_and(|(cost, _)| cost <= walk) {
                break;
            }
            let is_clear = |side: i32| room.is_free(Rect::centered(spot, side * TILE, side * TILE));
            let Some((_, detour)) = CLEARINGS.into_iter().find(|&(side, _)| is_clear(side)) else { continue };
            let climb = if room.is_on_level(spot) { 0 } else { OTHER_LEVEL };
            let cost = walk + detour * TILE as u32 + climb;
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, spot));
            }
        }
        best.map(|(_, spot)| spot).or_else(|| self.nearest_ground(near, None))
    }
}

/// The ground as one request finds it, less what the request has taken so far.
struct Room<'a> {
    ground: Ground<'a>,
    terrain: &'a Terrain,
    request: &'a Placement<'a>,
    shape: Shape,
    /// The cells of objects, and those that must stay free.
    taken: BitGrid,
    /// The level that was asked for. A point on a ramp asks for none.
    level: Option<u8>,
}

impl<'a> Room<'a> {
    fn new(ground: Ground<'a>, request: &'a Placement<'a>) -> Room<'a> {
        let terrain = ground.terrain();
        let mut taken = terrain.occupied().clone();
        for &reserved in request.reserved {
            taken.fill(reserved, true);
        }
        for object in terrain.objects() {
            // The game pushes aside a unit that is placed on a beacon, although units walk over it later.
            if object.unit.is_beacon() {
                taken.fill(object.bounds(), true);
            } else if let Some(dock) = buildings::dock_of(object.unit, object.position) {
                taken.fill(dock, true);
            }
        }
        let start = ground.nearest_ground(request.near, None).and_then(|start| terrain.tile_at(start));
        let level = start.filter(|tile| !tile.is_ramp()).map(|tile| tile.level());
        Room { ground, terrain, request, shape: Shape::of(request.unit), taken, level }
    }

    fn is_free(&self, rect: Rect) -> bool {
        self.terrain.walk.all(rect) && !self.taken.any(rect)
    }

    fn is_on_level(&self, point: Point) -> bool {
        let Some(level) = self.level else { return true };
        self.terrain.tile_at(point).is_some_and(|tile| tile.level() == level && !tile.is_ramp())
    }
}
