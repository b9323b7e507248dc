//! Bunkers, transports, and finding room on the ground.

use star_edit_chk::{BUNKER_CAPACITY, Point, Rect, UnitType};
use star_edit_terrain::Role;

use super::Battle;
use crate::field::CELL;
use crate::geometry::{gap, nearest_in, ring};
use crate::grid::EVERYONE;
use crate::unit::{Order, Unit, UnitId};

/// A unit gets in from this far.
const BOARDING_GAP: i32 = 12;
/// How far room for a unit is looked for, in steps of two cells.
const SEARCH_RINGS: i32 = 48;

impl Battle {
    /// Whether there is room in a Bunker or transport for a unit of this type.
    pub fn has_room(&self, carrier: UnitId, kind: UnitType) -> bool {
        let Some(carrier) = self.unit(carrier).filter(|carrier| carrier.carrier.is_none()) else { return false };
        let size = |kind: UnitType| kind.combat().map_or(0, |facts| facts.cargo_size);
        let room = match carrier.kind {
            UnitType::TERRAN_BUNKER if kind.fires_from_bunker() => BUNKER_CAPACITY,
            other if other.is_transport() => 8,
            _ => 0,
        };
        let taken: u8 = carrier.passengers.iter().map(|id| size(self.units[id.index()].kind)).sum();
        size(kind) > 0 && taken + size(kind) <= room
    }

    /// Puts a unit into a Bunker or transport at once, and returns whether there was room.
    pub fn load(&mut self, passenger: UnitId, carrier: UnitId) -> bool {
        let Some(slot) = self.slot(passenger) else { return false };
        if self.units[slot].carrier.is_some() || !self.has_room(carrier, self.units[slot].kind) {
            return false;
        }
        self.relink(slot, |unit| {
            unit.carrier = Some(carrier);
            unit.order = Order::Idle;
            unit.target = None;
            unit.stop();
        });
        self.units[carrier.index()].passengers.push(passenger);
        self.carry_passengers(carrier.index());
        true
    }

    /// Lets out the passengers for whom there is room on the ground.
    pub fn unload(&mut self, carrier: UnitId) {
        let Some(slot) = self.slot(carrier) else { return };
        for passenger in self.units[slot].passengers.clone() {
            let position = self.units[slot].position;
            let spot = self.free_spot(self.units[passenger.index()].kind, position);
            if let Some(spot) = spot.filter(|&spot| crate::distance(spot, position) <= 128) {
                self.teleport(passenger, spot);
            }
        }
    }

    /// The nearest spot, within 24 tiles, where a unit of this type can stand without touching another.
    pub fn free_spot(&self, kind: UnitType, near: Point) -> Option<Point> {
        self.free_spot_by(kind, near, near)
    }

    /// The same, on the ground that `anchor` lies on.
    pub(crate) fn free_spot_by(&self, kind: UnitType, near: Point, anchor: Point) -> Option<Point> {
        let near = nearest_in(self.field.bounds(), near);
        if Role::of(kind) == Role::Flyer {
            return Some(near);
        }
        let shape = kind.bounds_at(near);
        let cells = ((shape.width().max(shape.height()) + CELL - 1) / CELL).min(crate::field::LARGEST.into()) as u8;
        let area = self.routes.area(nearest_in(self.field.bounds(), anchor), cells);
        let spots = (0..SEARCH_RINGS).flat_map(ring);
        spots.map(|(dx, dy)| Point::new(near.x + dx * 2 * CELL, near.y + dy * 2 * CELL)).find(|&spot| {
            self.field.clearance.admits(spot, cells)
                && self.bodies.find(kind.bounds_at(spot), EVERYONE, |_| true).is_none()
                && (area.is_none() || self.routes.area(spot, cells) == area)
        })
    }

    /// Whether nothing solid lies in a box.
    pub fn is_vacant(&self, rect: Rect) -> bool {
        rect.intersection(self.field.bounds()).is_none_or(|rect| self.bodies.find(rect, EVERYONE, |_| true).is_none())
    }

    /// Whether the terrain lets a unit of this size walk from one point to near the other.
    pub fn connects(&self, unit: &Unit, to: Point) -> bool {
        let to = nearest_in(self.field.bounds(), to);
        let area = |point| self.routes.area(point, unit.profile.cells);
        unit.is_flying() || area(to).is_none_or(|goal| area(unit.position) == Some(goal))
    }

    /// The game places a unit by its exact box, which can be a few pixels from where whole cells have room for it.
    pub(super) fn footing(&self, unit: &Unit, position: Point) -> Point {
        if unit.profile.role != Role::Walker {
            return position;
        }
        let mut spots = (0..6).flat_map(ring).map(|(dx, dy)| Point::new(position.x + dx * 4, position.y + dy * 4));
        spots.find(|&spot| self.field.clearance.admits(spot, unit.profile.cells)).unwrap_or(position)
    }

    pub(super) fn carry_passengers(&mut self, slot: usize) {
        let position = self.units[slot].position;
        for index in 0..self.units[slot].passengers.len() {
            let passenger = self.units[slot].passengers[index];
            self.units[passenger.index()].set_position(position);
        }
    }

    /// Strikes an unlinked unit from its carrier's list.
    pub(super) fn leave_carrier(&mut self, slot: usize) {
        let id = self.units[slot].id;
        if let Some(carrier) = self.units[slot].carrier.take() {
            self.units[carrier.index()].passengers.retain(|&passenger| passenger != id);
        }
    }

    pub(super) fn put_down(&mut self, slot: usize, near: Point) {
        let spot = self.free_spot(self.units[slot].kind, near).unwrap_or(near);
        self.teleport(self.units[slot].id, spot);
    }

    /// A thought of a unit that was told to get into `carrier`.
    pub(super) fn board(&mut self, slot: usize, carrier: UnitId) {
        let unit = &self.units[slot];
        if !self.has_room(carrier, unit.kind) {
            self.finish_order(slot);
        } else if gap(unit.bounds, self.units[carrier.index()].bounds) <= BOARDING_GAP {
            self.load(unit.id, carrier);
        } else if !self.chase(slot, carrier.index()) {
            self.finish_order(slot);
        }
    }
}
