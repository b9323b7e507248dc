//! The units and locations of a game. Every change goes through here, so that the census stays true.

pub(crate) mod census;
mod placement;
mod start;
pub(crate) mod unit;

use std::ops::{Index, IndexMut};

use star_edit_chk::{Elevations, LocationId, Player, Point, Rect, UnitSet, UnitTraits, UnitType};
use star_edit_terrain::Terrain;

use self::census::{Census, Probe};
pub(crate) use self::placement::Site;
pub(crate) use self::start::melee_starters;
use self::unit::{Slot, Unit};
use crate::meter::Meter;
use crate::player_set::PlayerSet;
use crate::program::Loc;
use crate::tech::Rulebook;

/// The most units that a game holds.
pub const MAX_UNITS: usize = star_edit_chk::MAX_UNITS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) bounds: Rect,
    pub(crate) elevations: Elevations,
}

#[derive(Clone, Debug)]
pub(crate) struct Locations(Box<[Region; 256]>);

impl Index<Loc> for Locations {
    type Output = Region;

    fn index(&self, location: Loc) -> &Region {
        &self.0[usize::from(location)]
    }
}

/// The game reads only the low byte of a location's number.
impl Index<LocationId> for Locations {
    type Output = Region;

    fn index(&self, location: LocationId) -> &Region {
        &self[location.0 as Loc]
    }
}

impl IndexMut<Loc> for Locations {
    fn index_mut(&mut self, location: Loc) -> &mut Region {
        &mut self.0[usize::from(location)]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Units {
    slots: Vec<Option<Unit>>,
    free: Vec<Slot>,
}

impl Units {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Slot, &Unit)> + Clone {
        self.slots.iter().enumerate().filter_map(|(slot, unit)| Some((slot as Slot, unit.as_ref()?)))
    }

    pub(crate) fn get(&self, slot: Slot) -> Option<&Unit> {
        self.slots[usize::from(slot)].as_ref()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.slots.len() - self.free.len() >= MAX_UNITS
    }

    /// Each slot with the serial number of the unit in it.
    pub(crate) fn with_serials(&self, slots: &[Slot]) -> Vec<(Slot, u32)> {
        slots.iter().filter_map(|&slot| Some((slot, self.get(slot)?.serial))).collect()
    }

    /// The work of looking at every unit, in steps of about one condition.
    pub(crate) fn scan_cost(&self) -> u64 {
        self.slots.len() as u64 / 2 + 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct World<'s> {
    pub(crate) terrain: &'s Terrain,
    pub(crate) rulebook: &'s Rulebook,
    pub(crate) units: Units,
    pub(crate) locations: Locations,
    pub(crate) census: Census<'s>,
    pub(crate) meter: Meter,
    /// How many units there have been.
    serials: u32,
    /// By type or class, as actions match them, and by owner. It spares most actions the walk over all units.
    stock: Vec<[u16; 12]>,
    /// The units that have appeared, moved or changed hands since rescues were last looked for.
    pub(crate) rescue_queue: Vec<Slot>,
}

impl World<'_> {
    pub(crate) fn owns_any(&self, players: PlayerSet, wanted: UnitType) -> bool {
        let stock = self.stock.get(usize::from(wanted.0));
        stock.is_some_and(|stock| players.iter().any(|player| stock[player.index()] > 0))
    }

    /// The types of which the player has a real, finished unit.
    pub(crate) fn types_of(&self, player: Player) -> UnitSet {
        let usable = |unit: &&Unit| unit.owner == player && unit.completed && !unit.hallucination;
        self.units.iter().map(|(_, unit)| unit).filter(usable).map(|unit| unit.kind).collect()
    }

    fn record(&mut self, unit: &Unit, step: i16) {
        self.census.record(unit, &self.locations, step, &self.meter);
        for wanted in [unit.kind, UnitType::ANY_UNIT, UnitType::MEN, UnitType::BUILDINGS, UnitType::FACTORIES] {
            if unit.kind.acted_on_as(wanted) {
                let count = &mut self.stock[usize::from(wanted.0)][unit.owner.index()];
                *count = count.wrapping_add_signed(step);
            }
        }
    }

    /// The unit as it would be at `position`.
    pub(crate) fn standing(&self, unit: Unit, position: Point) -> Unit {
        let level = self.terrain.tile_at(position).map_or(0, |tile| tile.level());
        let bit = u16::from(unit.kind.is_locatable()) << level << if unit.flying { 3 } else { 0 };
        Unit { position, bounds: unit.kind.bounds_at(position), elevation: Elevations::from_bits_truncate(bit), ..unit }
    }

    pub(crate) fn add(&mut self, unit: Unit) -> Option<Slot> {
        if self.units.is_full() {
            return None;
        }
        self.serials = self.serials.wrapping_add(1);
        let unit = self.standing(Unit { serial: self.serials, ..unit }, unit.position);
        let slot = self.units.free.pop().unwrap_or_else(|| {
            self.units.slots.push(None);
            (self.units.slots.len() - 1) as Slot
        });
        self.units.slots[usize::from(slot)] = Some(unit);
        self.record(&unit, 1);
        self.rescue_queue.push(slot);
        Some(slot)
    }

    /// The serial number of the newest unit.
    pub(crate) fn last_serial(&self) -> u32 {
        self.serials
    }

    /// Changes something that no count depends on.
    pub(crate) fn adjust(&mut self, slot: Slot, change: impl FnOnce(&mut Unit)) {
        self.units.slots[usize::from(slot)].as_mut().map(change);
    }

    /// Changes a unit, and has its cargo follow.
    pub(crate) fn update(&mut self, slot: Slot, change: impl FnOnce(&mut Unit)) {
        let Some(mut unit) = self.units.get(slot).copied() else { return };
        self.record(&unit, -1);
        change(&mut unit);
        self.record(&unit, 1);
        self.units.slots[usize::from(slot)] = Some(unit);
        self.rescue_queue.push(slot);
        for passenger in self.cargo(slot) {
            self.stow(passenger, slot, &unit);
        }
    }

    fn stow(&mut self, passenger: Slot, slot: Slot, carrier: &Unit) {
        let Unit { owner, position, bounds, elevation, .. } = *carrier;
        self.update(passenger, |unit| {
            *unit = Unit { owner, position, bounds, elevation, carrier: Some(slot), ..*unit }
        });
    }

    pub(crate) fn cargo(&self, slot: Slot) -> Vec<Slot> {
        let count = self.units.get(slot).map_or(0, |unit| usize::from(unit.cargo));
        self.units.iter().filter(|(_, unit)| unit.carrier == Some(slot)).map(|(slot, _)| slot).take(count).collect()
    }

    pub(crate) fn load(&mut self, passenger: Slot, into: Slot) {
        if let Some(carrier) = self.units.get(into).copied() {
            self.stow(passenger, into, &carrier);
            self.adjust(into, |carrier| carrier.cargo += 1);
        }
    }

    fn leave_carrier(&mut self, unit: &Unit) {
        if let Some(carrier) = unit.carrier {
            self.adjust(carrier, |carrier| carrier.cargo -= 1);
        }
    }

    /// Puts a unit down at `position`, out of any carrier.
    pub(crate) fn put(&mut self, slot: Slot, position: Point, flying: bool) {
        let Some(unit) = self.units.get(slot).copied() else { return };
        self.leave_carrier(&unit);
        let moved = self.standing(Unit { carrier: None, flying, burrowed: false, ..unit }, position);
        self.update(slot, |unit| *unit = moved);
    }

    /// Takes a unit out of the game, and shows it and the passengers that went with it to `gone`. An item is dropped, and a
    /// bunker's crew gets out.
    pub(crate) fn remove(&mut self, slot: Slot, gone: &mut impl FnMut(&Unit)) {
        let Some(unit) = self.units.get(slot).copied() else { return };
        for passenger in self.cargo(slot) {
            if unit.kind == UnitType::TERRAN_BUNKER || unit.kind.is_worker() {
                self.put(passenger, unit.position, false);
            } else {
                self.remove(passenger, gone);
            }
        }
        self.leave_carrier(&unit);
        self.record(&unit, -1);
        self.units.slots[usize::from(slot)] = None;
        self.units.free.push(slot);
        gone(&unit);
    }

    /// Hands a unit over, with its cargo and its add-on.
    pub(crate) fn give(&mut self, slot: Slot, owner: Player) {
        let Some(host) = self.units.get(slot).copied() else { return };
        self.update(slot, |unit| unit.owner = owner);
        if host.kind.can_lift_off() && !host.flying {
            // An add-on stands at the lower right of a building four tiles wide.
            let dock = Point::new(host.position.x + 96, host.position.y + 16);
            let is_docked = |unit: &Unit| unit.position == dock && unit.kind.is(UnitTraits::ADDON);
            let add_on = self.units.iter().find(|(_, unit)| unit.owner == host.owner && is_docked(unit));
            if let Some((add_on, _)) = add_on {
                self.update(add_on, |unit| unit.owner = owner);
            }
        }
    }

    pub(crate) fn give_all(&mut self, from: Player, to: Player) {
        let owned = self.units.iter().filter(|(_, unit)| unit.owner == from).map(|(slot, _)| slot);
        for slot in owned.collect::<Vec<_>>() {
            self.update(slot, |unit| unit.owner = to);
        }
    }

    pub(crate) fn fill_hangar(&mut self, slot: Slot, count: usize) {
        let Some(unit) = self.units.get(slot).copied() else { return };
        let Some((cargo, size)) = self.rulebook.hangar(unit.owner, unit.kind) else { return };
        for _ in 0..count.min(size.saturating_sub(unit.cargo.into())) {
            if let Some(added) = self.add(Unit::new(cargo, unit.owner, unit.position)) {
                self.load(added, slot);
            }
        }
    }

    /// Centres a location on a point, as far as the map's edges allow.
    pub(crate) fn move_location(&mut self, location: Loc, center: Point) {
        let (old, map) = (self.locations[location].bounds, self.terrain.bounds());
        let span = |center: i32, size: i32, edge: i32| {
            let start = center.saturating_sub(size / 2).min(edge.saturating_sub(size)).max(0);
            (start, start.saturating_add(size))
        };
        let (left, right) = span(center.x, old.width(), map.right);
        let (top, bottom) = span(center.y, old.height(), map.bottom);
        let new = Rect { left, top, right, bottom };
        if new != old {
            self.locations[location].bounds = new;
            self.census.location_moved(location);
        }
    }

    pub(crate) fn count(&mut self, probe: u16, at_most: bool, players: PlayerSet) -> u32 {
        self.census.read(probe, at_most, players, (&self.units, &self.locations), &self.meter)
    }

    pub(crate) fn true_count(&self, probe: u16, at_most: bool, players: PlayerSet) -> u32 {
        self.census.peek(probe, at_most, players, (&self.units, &self.locations))
    }

    /// The true count for any probe, even one that no condition asks for.
    pub(crate) fn count_any(&self, probe: Probe, at_most: bool, players: PlayerSet) -> u32 {
        if let Some(count) = self.census.known_count(probe, at_most, players) {
            return count;
        }
        if !probe.unit.is_class() && !self.owns_any(players, probe.unit) {
            return 0;
        }
        self.meter.charge(self.units.scan_cost());
        let is_counted =
            |unit: &Unit| players.contains(unit.owner) && probe.sees(unit, &self.locations)[usize::from(at_most)];
        self.units.iter().filter(|(_, unit)| is_counted(unit)).count() as u32
    }

    pub(crate) fn hold_snapshot(&mut self) {
        self.census.hold(&self.units, &self.locations, &self.meter);
    }
}
