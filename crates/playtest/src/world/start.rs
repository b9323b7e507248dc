//! The world before the first frame.

use star_edit_chk::{
    Player, Point, Race, Scenario, Tech, UnitFields, UnitProperties, UnitStates, UnitTraits, UnitType,
};
use star_edit_terrain::Role;

use super::census::Census;
use super::unit::{Slot, Unit};
use super::{Locations, Region, Site, Units, World};
use crate::Simulator;
use crate::meter::Meter;
use crate::player_set::PlayerSet;
use crate::roster::Roster;

impl<'s> World<'s> {
    pub(crate) fn start(simulator: &'s Simulator<'_>, roster: &Roster) -> World<'s> {
        let scenario = simulator.scenario;
        let mut locations = Locations(Box::new([Region::default(); 256]));
        for (number, location) in (1..=u8::MAX).zip(scenario.location_slots()) {
            locations[number] = Region { bounds: location.bounds(), elevations: location.elevations() };
        }
        let mut world = World {
            terrain: &simulator.terrain,
            rulebook: &simulator.rulebook,
            units: Units::default(),
            locations,
            census: Census::new(&simulator.program.probes),
            meter: Meter::default(),
            serials: 0,
            stock: vec![[0; 12]; usize::from(UnitType::FACTORIES.0) + 1],
            rescue_queue: Vec::new(),
        };
        let exists = |kind: UnitType, owner: Player, at: Point| {
            kind.is_type()
                && kind != UnitType::START_LOCATION
                && PlayerSet::EVERYONE.contains(owner)
                && simulator.terrain.bounds().contains(at)
        };
        for sprite in scenario.sprites() {
            let Some(kind) = sprite.unit() else { continue };
            let owner = if kind.is_door() { Player::PLAYER_12 } else { Player(sprite.owner) };
            if exists(kind, owner, sprite.position()) {
                world.add(Unit { disabled: sprite.is_disabled(), ..Unit::new(kind, owner, sprite.position()) });
            }
        }
        let present = roster.active() | (PlayerSet::EVERYONE - PlayerSet::SLOTS);
        let melee = melee_starters(scenario, roster);
        for placed in scenario.units() {
            let (kind, owner, at) = (placed.kind(), placed.owner(), placed.position());
            let kept = present.contains(owner) && (!melee.contains(owner) || kind.is(UnitTraits::NEUTRAL));
            if exists(kind, owner, at) && kept {
                world.place(Unit::new(kind, owner, at), &placed.properties);
            }
        }
        for (owner, at) in scenario.start_locations().filter(|&(owner, _)| melee.contains(owner)) {
            world.add(Unit::new(UnitType::TERRAN_COMMAND_CENTER, owner, at));
            let mut site = Site::new(&world, UnitType::TERRAN_SCV, at, None);
            for _ in 0..4 {
                let spot = site.take(&world).unwrap_or(at);
                world.add(Unit::new(UnitType::TERRAN_SCV, owner, spot));
            }
        }
        world
    }

    fn place(&mut self, unit: Unit, properties: &UnitProperties) {
        if self.units.is_full() {
            return;
        }
        let mut at = unit.position;
        if Role::of(unit.kind) == Role::Walker {
            if self.terrain.supports(unit.kind, at).is_err() {
                return;
            }
            if self.units.iter().any(|(_, other)| other.bounds.overlaps(unit.bounds) && other.takes_room()) {
                at = Site::new(self, unit.kind, at, None).take(self).unwrap_or(at);
            }
        }
        self.add_with(Unit { position: at, ..unit }, Some(properties));
    }

    pub(crate) fn add_with(&mut self, mut unit: Unit, properties: Option<&UnitProperties>) -> Option<Slot> {
        let Some(properties) = properties else { return self.add(unit) };
        let (states, fields) = (properties.active_states(), properties.active_fields());
        let knows = |tech| unit.kind.is(UnitTraits::HERO) || self.rulebook.techs.is_researched(unit.owner, tech);
        let burrows = unit.kind.can_burrow() && (unit.kind == UnitType::ZERG_LURKER || knows(Tech::BURROWING));
        unit.cloaked = states.contains(UnitStates::CLOAKED) && unit.kind.cloak_tech().is_some_and(knows);
        unit.burrowed = states.contains(UnitStates::BURROWED) && burrows;
        unit.flying |= states.contains(UnitStates::LIFTED) && unit.kind.can_lift_off();
        unit.hallucination = states.contains(UnitStates::HALLUCINATED) && unit.kind.is(UnitTraits::MEN);
        unit.invincible |= states.contains(UnitStates::INVINCIBLE);
        for (field, value, percent) in [
            (UnitFields::HIT_POINTS, &mut unit.hit_points, properties.hit_points),
            (UnitFields::SHIELDS, &mut unit.shields, properties.shields),
            (UnitFields::ENERGY, &mut unit.energy, properties.energy),
        ] {
            if fields.contains(field) {
                *value = percent.min(100);
            }
        }
        if fields.contains(UnitFields::RESOURCES) && Role::of(unit.kind).is_resource() {
            unit.resources = properties.resources.get() as u16;
        }
        let slot = self.add(unit)?;
        if fields.contains(UnitFields::HANGAR) {
            self.fill_hangar(slot, usize::from(properties.hangar.get() as u8));
        }
        Some(slot)
    }
}

/// The players who choose their race in the lobby, and so start as in a melee game.
pub(crate) fn melee_starters(scenario: &Scenario<'_>, roster: &Roster) -> PlayerSet {
    roster.contenders().filter(|player| scenario.race(player) == Race::USER_SELECT)
}
