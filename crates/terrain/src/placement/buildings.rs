//! Room for buildings and resources. Each spot costs its walk from the point plus its drawbacks, and the cheapest wins.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use star_edit_chk::{Point, Race, Rect, UnitType, pylon_reaches};

use super::{OTHER_LEVEL, Room};
use crate::grid::{BitGrid, TILE};
use crate::ground::Ground;
use crate::object::Role;
use crate::support::Support;

// What each drawback of a spot is worth, as a distance in pixels.
const NO_ROOM_FOR_ADD_ON: u32 = 2 * TILE as u32;
const UNSUPPORTED: u32 = 4 * TILE as u32;
const NO_YARD: u32 = 4 * TILE as u32;
const UNBUILDABLE: u32 = 5 * TILE as u32;
const IN_MINERAL_LINE: u32 = 12 * TILE as u32;

/// No Pylon that is a longer walk than this from a building can power it.
const PYLON_WALK: u32 = 24 * TILE as u32;

/// The tiles on which an add-on would attach to a building, if it takes one.
pub(super) fn dock_of(building: UnitType, at: Point) -> Option<Rect> {
    let add_on = match building {
        UnitType::TERRAN_COMMAND_CENTER => UnitType::TERRAN_COMSAT_STATION,
        UnitType::TERRAN_FACTORY => UnitType::TERRAN_MACHINE_SHOP,
        UnitType::TERRAN_STARPORT => UnitType::TERRAN_CONTROL_TOWER,
        UnitType::TERRAN_SCIENCE_FACILITY => UnitType::TERRAN_PHYSICS_LAB,
        _ => return None,
    };
    Some(add_on.footprint_at(add_on.add_on_position(at)?))
}

pub(super) fn plots(room: Room<'_>) -> Vec<Point> {
    let mut survey = Survey::new(room);
    let mut found = survey.free_docks();
    let count = survey.room.request.count;
    found.truncate(count);

    let exact = survey.room.shape.snapped(survey.room.request.near);
    let mut candidates = BinaryHeap::new();
    candidates.extend(survey.cost(exact, exact).map(|cost| Reverse((cost, 0, 0, exact))));
    let longest_walk = if survey.room.request.pylon_for.is_some() { PYLON_WALK } else { u32::MAX };
    let walks = survey.room.ground.walks_from(survey.room.request.near);
    let mut spots = walks.take_while(|&(_, walk)| walk <= longest_walk).zip(1..).peekable();
    while found.len() < count {
        // No spot that is still to come can cost less than its walk.
        let is_cheapest_known = match (candidates.peek(), spots.peek()) {
            (Some(&Reverse((cost, ..))), Some(&((_, walk), _))) => cost <= walk,
            (_, next) => next.is_none(),
        };
        if !is_cheapest_known && let Some(((spot, walk), order)) = spots.next() {
            let at = survey.room.shape.snapped(spot);
            candidates.extend(survey.cost(at, exact).map(|cost| Reverse((walk + cost, order, walk, at))));
            continue;
        }
        let Some(Reverse((earlier_cost, order, walk, at))) = candidates.pop() else { break };
        // The buildings that were taken since may have spoilt the spot.
        match survey.cost(at, exact).map(|cost| walk + cost) {
            Some(cost) if cost > earlier_cost => candidates.push(Reverse((cost, order, walk, at))),
            Some(_) => {
                survey.take(at);
                found.push(at);
            }
            None => {}
        }
    }
    found
}

/// What decides whether a spot suits a building.
struct Survey<'a> {
    room: Room<'a>,
    support: Option<Support<'a>>,
    /// The cells that are too near to a resource for a town hall.
    mining: BitGrid,
    /// Where the town halls of the map's bases would stand, unless this is one.
    hall_sites: Vec<Rect>,
}

impl<'a> Survey<'a> {
    fn new(room: Room<'a>) -> Survey<'a> {
        let terrain = room.terrain;
        let support = room.request.owner.and_then(|owner| Support::of(terrain, room.request.unit, owner));
        let mut hall_sites = Vec::new();
        if !matches!(room.shape.role, Role::TownHall | Role::Start) {
            hall_sites.extend(terrain.bases().iter().map(|base| UnitType::START_LOCATION.footprint_at(base.hall)));
        }
        Survey { room, support, mining: terrain.mining_grounds(), hall_sites }
    }

    /// For an add-on: the free spots beside its owner's buildings, nearest first.
    fn free_docks(&self) -> Vec<Point> {
        let request = self.room.request;
        let parents = self.support.as_ref().map_or(&[][..], Support::sources);
        let mut docks: Vec<Point> = parents.iter().filter_map(|&parent| request.unit.add_on_position(parent)).collect();
        docks.retain(|&dock| {
            let plot = self.room.shape.footprint(dock);
            self.room.terrain.is_vacant(plot) && (request.is_squeezed || self.is_buildable(plot))
        });
        docks.sort_by_key(|&dock| (dock.distance(request.near), dock));
        docks.dedup();
        docks
    }

    fn take(&mut self, at: Point) {
        self.room.taken.fill(self.room.shape.footprint(at), true);
        if let Some(dock) = dock_of(self.room.request.unit, at) {
            self.room.taken.fill(dock, true);
        }
    }

    /// The drawbacks of a spot, or `None` if the building must not stand there. `exact` is the spot that was asked for.
    fn cost(&self, at: Point, exact: Point) -> Option<u32> {
        let room = &self.room;
        let request = room.request;
        let plot = room.shape.footprint(at);
        if !room.is_free(plot) || request.pylon_for.is_some_and(|building| !pylon_reaches(at, building)) {
            return None;
        }
        let mut cost = 0;
        let is_buildable = self.is_buildable(plot);
        if !is_buildable {
            if !request.is_squeezed || room.terrain.tiles_in(plot).any(|tile| tile.is_ramp()) {
                return None;
            }
            cost += UNBUILDABLE;
        }
        if self.support.as_ref().is_some_and(|support| !support.reaches(at)) && !self.is_add_on() {
            cost += UNSUPPORTED;
        }
        let lacks_dock = dock_of(request.unit, at)
            .is_some_and(|dock| !room.is_free(dock) || !(request.is_squeezed || self.is_buildable(dock)));
        if lacks_dock && request.needs_add_on_room {
            return None;
        }
        let is_in_mineral_line = self.mining.any(plot);
        if is_in_mineral_line && room.shape.role == Role::TownHall && !room.terrain.is_start(at) {
            return None;
        }
        // Whoever names a spot that fits wants the building there, even if it is in the way.
        if at == exact && is_buildable {
            return Some(cost);
        }

        let yard = plot.grown(TILE);
        if self.hall_sites.iter().any(|site| site.overlaps(yard)) && at != exact {
            return None;
        }
        if !room.is_free(yard) {
            if !request.is_squeezed || !self.leaves_a_way_round(plot) {
                return None;
            }
            cost += NO_YARD;
        }
        if is_in_mineral_line {
            if !request.is_squeezed {
                return None;
            }
            cost += IN_MINERAL_LINE;
        }
        if lacks_dock {
            cost += NO_ROOM_FOR_ADD_ON;
        }
        if !room.is_on_level(at) {
            cost += OTHER_LEVEL;
        }
        Some(cost)
    }

    fn is_add_on(&self) -> bool {
        self.room.request.unit.add_on_parent().is_some()
    }

    /// Only the Zerg build on creep that is part of the terrain.
    fn is_buildable(&self, plot: Rect) -> bool {
        let is_zerg = self.room.request.unit.facts().is_some_and(|facts| facts.race == Race::ZERG);
        self.room.terrain.tiles_in(plot).all(|tile| tile.is_buildable() && (is_zerg || !tile.is_creep()))
    }

    /// Whether the free tiles around a plot form one unbroken arc, so that whoever crossed the plot can walk round it.
    fn leaves_a_way_round(&self, plot: Rect) -> bool {
        let yard = plot.grown(TILE);
        let last_column = yard.right - TILE;
        let last_row = yard.bottom - TILE;
        let columns = || (yard.left..last_column).step_by(TILE as usize);
        let rows = || (yard.top..last_row).step_by(TILE as usize);
        let mut clockwise: Vec<(i32, i32)> = columns().map(|x| (x, yard.top)).collect();
        clockwise.extend(rows().map(|y| (last_column, y)));
        clockwise.extend(columns().map(|x| (last_column - (x - yard.left), last_row)));
        clockwise.extend(rows().map(|y| (yard.left, last_row - (y - yard.top))));
        let free: Vec<bool> =
            clockwise.into_iter().map(|(x, y)| self.room.is_free(Rect::new(x, y, x + TILE, y + TILE))).collect();
        let arcs = (0..free.len()).filter(|&index| !free[index] && free[(index + 1) % free.len()]).count();
        arcs == 1
    }
}

/// The nearest geysers that can be reached from `near` and have no refinery.
pub(super) fn free_geysers(ground: Ground<'_>, count: usize, near: Point) -> Vec<Point> {
    let objects = ground.terrain().objects();
    let positions = |role| objects.iter().filter(move |it| Role::of(it.unit) == role).map(|it| it.position);
    let built: BTreeSet<Point> = positions(Role::Refinery).collect();
    let area = ground.nearest_ground(near, None).and_then(|start| ground.area_at(start));
    let mut free: Vec<Point> =
        positions(Role::Geyser).filter(|&at| !built.contains(&at) && ground.area_at(at) == area).collect();
    free.sort_by_key(|&at| (at.distance(near), at));
    free.dedup();
    free.truncate(count);
    free
}
