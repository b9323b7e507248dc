//! Ready-made bases, and the resources of a map that has none.

use star_edit_chk::{Point, Race, TILE, UnitTraits, UnitType};
use star_edit_terrain::{ResourceLine, Role};

use super::{Stage, distance};
use crate::diagnostic::Fault;
use crate::phrase::{Squad, counted, items, lookup};
use crate::plan::{SideId, Size, Town};
use crate::source::Span;

/// What a race's base holds. Each size adds to the one before, and only computers get the guards.
struct Kit {
    hall: UnitType,
    sizes: [&'static str; 4],
    guards: [&'static str; 4],
}

fn kit(race: Race) -> Kit {
    match race {
        Race::ZERG => Kit {
            hall: UnitType::ZERG_HATCHERY,
            sizes: [
                "spawning pool, sunken colony, 4 drone, 2 overlord",
                "extractor, hydralisk den, 2 drone, overlord",
                "evolution chamber, spore colony, sunken colony, 4 drone, 2 overlord",
                "lair, spire, 2 sunken colony, spore colony, 4 drone, 3 overlord",
            ],
            guards: ["4 zergling", "2 hydralisk", "4 zergling, 2 hydralisk", "4 hydralisk, 2 mutalisk"],
        },
        Race::PROTOSS => Kit {
            hall: UnitType::PROTOSS_NEXUS,
            sizes: [
                "pylon, gateway, 4 probe",
                "assimilator, pylon, forge, photon cannon, 2 probe",
                "2 pylon, cybernetics core, gateway, 4 probe",
                "3 pylon, stargate, citadel of adun, 2 photon cannon, 4 probe",
            ],
            guards: ["2 zealot", "dragoon", "2 zealot, 2 dragoon", "2 dragoon, scout"],
        },
        _ => Kit {
            hall: UnitType::TERRAN_COMMAND_CENTER,
            sizes: [
                "barracks, supply depot, 4 scv",
                "refinery, 2 supply depot, 2 scv",
                "academy, engineering bay, factory, 2 supply depot, missile turret, 4 scv",
                "barracks, starport, armory, 3 supply depot, 2 missile turret, 4 scv",
            ],
            guards: ["3 marine", "2 marine, firebat", "4 marine, siege tank", "2 goliath, 2 wraith"],
        },
    }
}

/// Where a bare map gets its expansions, in percent of its size.
const EXPANSIONS: [(i32, i32); 4] = [(50, 14), (50, 86), (14, 68), (86, 32)];
/// A base this near to a place is the one that is meant.
const SAME_BASE: i32 = 10 * TILE;

impl Stage<'_> {
    /// Gives a map without resources the bases of a two-player map, so that descriptions mean something on it.
    pub(super) fn furnish(&mut self, span: Span) {
        if self.terrain.objects().iter().any(|object| object.unit.is_resource()) {
            return;
        }
        let map = self.terrain.bounds();
        let starts = self.terrain.starts().into_iter().map(|(_, start)| start);
        starts.collect::<Vec<_>>().into_iter().for_each(|start| self.lay_resources(start, span));
        for (x, y) in EXPANSIONS.into_iter().filter(|_| map.right.min(map.bottom) >= 64 * TILE) {
            let near = Point::new(map.right * x / 100, map.bottom * y / 100);
            self.ground()
                .room_for_base(ResourceLine::default(), near)
                .into_iter()
                .for_each(|hall| self.lay_resources(hall, span));
        }
    }

    /// Where nobody mines, the furnishings have served their purpose once the places are found.
    pub(super) fn keep_furnishings_for_towns(&mut self) {
        if !self.placed.is_empty() && self.plan.towns.iter().all(|town| town.size == Size::None) {
            self.placed.clear();
            self.terrain.retain_objects(|object| !object.unit.is_resource());
        }
    }

    fn lay_resources(&mut self, hall: Point, span: Span) {
        for (unit, at) in self.terrain.resource_line(hall, ResourceLine::default()).unwrap_or_default() {
            self.add(unit, SideId::NEUTRAL, at, span);
        }
    }

    /// A town hall that the author or the base map has given to the town's side.
    fn has_own_hall(&self, town: &Town) -> bool {
        let player = self.plan.names.sides.player(town.side);
        let on_map = self
            .terrain
            .objects()
            .iter()
            .any(|object| object.owner == player && Role::of(object.unit) == Role::TownHall);
        let mut squads = self.plan.groups.iter().filter(|group| !group.if_missing).flat_map(|group| &group.squads);
        town.implied
            && (on_map || squads.any(|squad| squad.side == town.side && Role::of(squad.unit) == Role::TownHall))
    }

    /// Sets down every town hall before anything else can take its spot.
    pub(super) fn found_towns(&mut self) {
        let bases = self.terrain.bases().to_vec();
        for town in &self.plan.towns {
            let near = town.at.map_or(self.home(town.side), |place| self.point(place));
            if town.size == Size::None || self.has_own_hall(town) {
                self.halls.push(near);
                continue;
            }
            let hall = kit(self.plan.names.sides.race(town.side)).hall;
            let is_free = |at: Point| distance(at, near) <= SAME_BASE && self.terrain.fits(hall, at).is_ok();
            let ready = bases.iter().find(|base| !base.minerals.is_empty() && is_free(base.hall)).map(|base| base.hall);
            let Some(at) = ready.or_else(|| self.ground().room_for_base(ResourceLine::default(), near)) else {
                self.notes
                    .add(Fault::new(format!("this map has no room for a base near {}, {}", near.x, near.y)), town.span);
                self.halls.push(near);
                continue;
            };
            if ready.is_none() {
                self.lay_resources(at, town.span);
            }
            self.add(hall, town.side, at, town.span);
            self.halls.push(at);
        }
    }

    pub(super) fn build_towns(&mut self) {
        for (town, hall) in self.plan.towns.iter().zip(self.halls.clone()) {
            if !self.placed.iter().any(|placed| placed.object.position == hall && placed.span == town.span) {
                continue;
            }
            let kit = kit(self.plan.names.sides.race(town.side));
            let guards =
                if self.plan.names.sides[town.side].is_computer() { &kit.guards[..town.size as usize] } else { &[] };
            let mut squads: Vec<Squad> = (kit.sizes[..town.size as usize]
                .iter()
                .chain(guards)
                .flat_map(|list| items(list))
                .map(counted))
            .filter_map(|(count, name)| {
                Some(Squad { side: town.side, unit: lookup(name).ok()?, count: count.unwrap_or(1), member: None })
            })
            .collect();
            squads.sort_by_key(|squad| (squad.unit.is(UnitTraits::MEN), squad.unit != UnitType::PROTOSS_PYLON));
            let nearest = |wanted: fn(UnitType) -> bool| {
                let spots =
                    self.terrain.objects().iter().filter(|object| wanted(object.unit)).map(|object| object.position);
                spots.filter(|&at| distance(at, hall) <= SAME_BASE).min_by_key(|&at| distance(at, hall))
            };
            let (minerals, geyser) =
                (nearest(UnitType::is_mineral_field), nearest(|unit| unit == UnitType::VESPENE_GEYSER));
            let front = self.towards_foe(town.side, hall, 6);
            for squad in squads.into_iter().filter(|squad| Role::of(squad.unit) != Role::Refinery || geyser.is_some()) {
                let is_worker =
                    [UnitType::TERRAN_SCV, UnitType::ZERG_DRONE, UnitType::PROTOSS_PROBE].contains(&squad.unit);
                let near = match minerals {
                    Some(field) if is_worker => Point::new(field.x.midpoint(hall.x), field.y.midpoint(hall.y)),
                    _ if squad.unit.weapons().next().is_some() => front,
                    _ => hall,
                };
                let first = self.place(squad, near, town.span);
                self.power(first, town.side);
            }
        }
    }

    /// Adds a Pylon beside each Protoss building from `first` on that has none.
    pub(super) fn power(&mut self, first: usize, side: SideId) {
        const UNPOWERED: [UnitType; 3] =
            [UnitType::PROTOSS_NEXUS, UnitType::PROTOSS_PYLON, UnitType::PROTOSS_ASSIMILATOR];
        for index in (first..self.placed.len()).filter(|_| side != SideId::NEUTRAL) {
            let (building, span) = (self.placed[index].object, self.placed[index].span);
            let needs_power =
                (155..=172).contains(&building.unit.0) && building.unit.0 != 168 && !UNPOWERED.contains(&building.unit);
            let reaches = |pylon: Point| {
                (pylon.x - building.position.x).abs() <= 5 * TILE && (pylon.y - building.position.y).abs() <= 4 * TILE
            };
            let mut pylons = self
                .terrain
                .objects()
                .iter()
                .filter(|it| it.unit == UnitType::PROTOSS_PYLON && it.owner == building.owner);
            if needs_power && !pylons.any(|pylon| reaches(pylon.position)) {
                self.place(
                    Squad { side, unit: UnitType::PROTOSS_PYLON, count: 1, member: None },
                    building.position,
                    span,
                );
            }
        }
    }
}
