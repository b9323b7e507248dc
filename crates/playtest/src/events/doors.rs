//! The doors of an installation, which divide its ground into rooms.

use std::collections::BTreeMap;

use star_edit_chk::{Point, Rect};
use star_edit_terrain::{Area, Ground, Object, Terrain, Walker};

use super::{Abilities, Foothold};
use crate::meter::work;

/// How far outside a door's box the ground is looked at, to find the rooms on its sides.
const DOORSTEP: i32 = 16;

#[derive(Clone, Debug)]
struct Door {
    position: Point,
    /// The rooms that it joins when it is open.
    rooms: Vec<Area>,
}

/// A map's doors. A room is an area of the ground with every door closed, as a Marine meets it.
#[derive(Clone, Debug)]
pub(crate) struct Doors {
    all_closed: Terrain,
    doors: Vec<Door>,
}

impl Doors {
    /// `None` if the map has no door. No trigger creates or moves one.
    pub(crate) fn of(terrain: &Terrain) -> Option<Doors> {
        let placed: Vec<&Object> = terrain.objects().iter().filter(|object| object.unit.is_door()).collect();
        if placed.is_empty() {
            return None;
        }
        let mut all_closed = terrain.clone();
        all_closed.retain_objects(|_| false);
        for door in &placed {
            all_closed.add_object(Object::new(door.unit, door.owner, door.position));
        }
        let mut doors = Doors { all_closed, doors: Vec::new() };
        for door in placed {
            let rooms = doors.rooms_beside(door, terrain.ground(Walker::default()));
            doors.doors.push(Door { position: door.position, rooms });
        }
        Some(doors)
    }

    fn ground(&self) -> Ground<'_> {
        self.all_closed.ground(Walker::default().with_obstacles())
    }

    /// The top of a wall may be walkable and lie beside a door too, so only the ground of the doorway counts.
    fn rooms_beside(&self, door: &Object, open: Ground<'_>) -> Vec<Area> {
        let doorway = open.area_at(door.position);
        let Rect { left, top, right, bottom } = door.bounds().grown(DOORSTEP);
        let across = (left..=right).step_by(8).flat_map(|x| [Point::new(x, top), Point::new(x, bottom)]);
        let down = (top..=bottom).step_by(8).flat_map(|y| [Point::new(left, y), Point::new(right, y)]);
        let steps = across.chain(down).filter(|&step| doorway.is_none() || open.area_at(step) == doorway);
        let mut rooms: Vec<Area> = steps.filter_map(|step| self.ground().area_at(step)).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }
}

/// The doors as they stand in a game.
struct Rooms<'g> {
    doors: &'g Doors,
    is_closed: &'g [bool],
}

impl Rooms<'_> {
    /// For each room that can be walked to from `start`, the fewest closed doors on the way.
    fn closed_doors_from(&self, start: &[Area]) -> BTreeMap<Area, u32> {
        let mut fewest: BTreeMap<Area, u32> = start.iter().map(|&room| (room, 0)).collect();
        let mut changed = true;
        while changed {
            changed = false;
            for (door, &is_closed) in self.doors.doors.iter().zip(self.is_closed) {
                let Some(&before) = door.rooms.iter().filter_map(|room| fewest.get(room)).min() else { continue };
                let behind = before + u32::from(is_closed);
                for &room in &door.rooms {
                    if fewest.get(&room).is_none_or(|&known| behind < known) {
                        fewest.insert(room, behind);
                        changed = true;
                    }
                }
            }
        }
        fewest
    }
}

impl Abilities<'_> {
    /// `None` if no door is closed.
    fn rooms(&self) -> Option<Rooms<'_>> {
        let doors = self.game.simulator().doors()?;
        let is_closed = self.closed_doors.get_or_init(|| {
            self.game.charge(self.game.world().units.scan_cost());
            let closed = self.game.units().filter(|unit| unit.kind.is_door() && !unit.disabled);
            let closed: Vec<Point> = closed.map(|door| door.position).collect();
            doors.doors.iter().map(|door| closed.contains(&door.position)).collect()
        });
        if is_closed.contains(&true) { Some(Rooms { doors, is_closed }) } else { None }
    }

    pub(super) fn room_at(&self, point: Point) -> Option<Area> {
        self.rooms()?.doors.ground().area_at(point)
    }

    /// Whether every way from a foothold into a box leads through a closed door.
    pub(super) fn doors_bar(&self, from: &Foothold, goal: Rect) -> bool {
        let Some(rooms) = self.rooms() else { return false };
        self.game.charge(work::AREAS_IN_BOX + work::CANDIDATE * rooms.is_closed.len() as u64);
        let closed_doors = rooms.closed_doors_from(&from.rooms);
        let touching = rooms.doors.ground().areas_touching(goal);
        touching.iter().filter_map(|room| closed_doors.get(room)).min().is_some_and(|&fewest| fewest > 0)
    }

    /// Whether every way from a foothold to a point leads through a closed door.
    pub(super) fn doors_bar_point(&self, from: &Foothold, goal: Point) -> bool {
        let (Some(rooms), Some(room)) = (self.rooms(), self.room_at(goal)) else { return false };
        self.game.charge(work::CANDIDATE * rooms.is_closed.len() as u64);
        rooms.closed_doors_from(&from.rooms).get(&room).is_some_and(|&fewest| fewest > 0)
    }

    /// The closed doors that units can walk up to from a foothold, and behind which a way leads into a box. Each comes
    /// with the number of closed doors on the best way through it.
    pub(crate) fn doors_on_the_way(&self, from: &Foothold, goal: Rect) -> Vec<(Point, u32)> {
        let Some(rooms) = self.rooms() else { return Vec::new() };
        self.game.charge(work::AREAS_IN_BOX + 2 * work::CANDIDATE * rooms.is_closed.len() as u64);
        let from_start = rooms.closed_doors_from(&from.rooms);
        let from_goal = rooms.closed_doors_from(&rooms.doors.ground().areas_touching(goal));
        let is_reached = |room: &Area| from_start.get(room) == Some(&0);
        let mut found = Vec::new();
        for (door, &is_closed) in rooms.doors.doors.iter().zip(rooms.is_closed) {
            if !is_closed || !door.rooms.iter().any(is_reached) {
                continue;
            }
            let behind = door.rooms.iter().filter(|room| !is_reached(room));
            if let Some(further) = behind.filter_map(|room| from_goal.get(room)).min() {
                found.push((door.position, further + 1));
            }
        }
        found
    }
}
