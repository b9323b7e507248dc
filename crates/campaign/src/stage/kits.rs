//! What the ready-made bases hold.

use star_edit_chk::{Race, UnitType, UnitType as U};

use crate::plan::Size;

type List = &'static [(UnitType, u32)];

/// A race's base at each size from `outpost` to `large`. Each size adds to the one before.
pub(super) struct Kit {
    pub hall: UnitType,
    town: [List; 4],
    /// Only computers get these.
    guards: [List; 4],
}

impl Kit {
    pub(super) fn of(race: Race) -> &'static Kit {
        match race {
            Race::ZERG => &ZERG,
            Race::PROTOSS => &PROTOSS,
            _ => &TERRAN,
        }
    }

    /// All but the hall, with each type once. Pylons and colonies come first, since the rest stands in their reach.
    pub(super) fn contents(&self, size: Size, has_guards: bool) -> Vec<(UnitType, u32)> {
        let steps = match size {
            Size::None => 0,
            Size::Outpost => 1,
            Size::Small => 2,
            Size::Medium => 3,
            Size::Large => 4,
        };
        let guards = if has_guards { &self.guards[..steps] } else { &[] };
        let mut contents: Vec<(UnitType, u32)> = Vec::new();
        for &(unit, count) in self.town[..steps].iter().chain(guards).copied().flatten() {
            match contents.iter_mut().find(|(other, _)| *other == unit) {
                Some((_, total)) => *total += count,
                None => contents.push((unit, count)),
            }
        }
        contents.sort_by_key(|&(unit, _)| !supports_others(unit));
        contents
    }
}

/// Whether other buildings need this one's power or creep.
pub(super) fn supports_others(unit: UnitType) -> bool {
    unit == U::PROTOSS_PYLON || unit.spreads_creep()
}

const TERRAN: Kit = Kit {
    hall: U::TERRAN_COMMAND_CENTER,
    town: [
        &[(U::TERRAN_BARRACKS, 1), (U::TERRAN_SUPPLY_DEPOT, 1), (U::TERRAN_SCV, 4)],
        &[(U::TERRAN_REFINERY, 1), (U::TERRAN_SUPPLY_DEPOT, 2), (U::TERRAN_SCV, 2)],
        &[
            (U::TERRAN_ACADEMY, 1),
            (U::TERRAN_ENGINEERING_BAY, 1),
            (U::TERRAN_FACTORY, 1),
            (U::TERRAN_SUPPLY_DEPOT, 2),
            (U::TERRAN_MISSILE_TURRET, 1),
            (U::TERRAN_SCV, 4),
        ],
        &[
            (U::TERRAN_BARRACKS, 1),
            (U::TERRAN_STARPORT, 1),
            (U::TERRAN_ARMORY, 1),
            (U::TERRAN_SUPPLY_DEPOT, 3),
            (U::TERRAN_MISSILE_TURRET, 2),
            (U::TERRAN_SCV, 4),
        ],
    ],
    guards: [
        &[(U::TERRAN_MARINE, 3)],
        &[(U::TERRAN_MARINE, 2), (U::TERRAN_FIREBAT, 1)],
        &[(U::TERRAN_MARINE, 4), (U::TERRAN_SIEGE_TANK_TANK_MODE, 1)],
        &[(U::TERRAN_GOLIATH, 2), (U::TERRAN_WRAITH, 2)],
    ],
};

const ZERG: Kit = Kit {
    hall: U::ZERG_HATCHERY,
    town: [
        &[(U::ZERG_SPAWNING_POOL, 1), (U::ZERG_SUNKEN_COLONY, 1), (U::ZERG_DRONE, 4), (U::ZERG_OVERLORD, 2)],
        &[(U::ZERG_EXTRACTOR, 1), (U::ZERG_HYDRALISK_DEN, 1), (U::ZERG_DRONE, 2), (U::ZERG_OVERLORD, 1)],
        &[
            (U::ZERG_EVOLUTION_CHAMBER, 1),
            (U::ZERG_SPORE_COLONY, 1),
            (U::ZERG_SUNKEN_COLONY, 1),
            (U::ZERG_DRONE, 4),
            (U::ZERG_OVERLORD, 2),
        ],
        &[
            (U::ZERG_LAIR, 1),
            (U::ZERG_SPIRE, 1),
            (U::ZERG_SUNKEN_COLONY, 2),
            (U::ZERG_SPORE_COLONY, 1),
            (U::ZERG_DRONE, 4),
            (U::ZERG_OVERLORD, 3),
        ],
    ],
    guards: [
        &[(U::ZERG_ZERGLING, 4)],
        &[(U::ZERG_HYDRALISK, 2)],
        &[(U::ZERG_ZERGLING, 4), (U::ZERG_HYDRALISK, 2)],
        &[(U::ZERG_HYDRALISK, 4), (U::ZERG_MUTALISK, 2)],
    ],
};

const PROTOSS: Kit = Kit {
    hall: U::PROTOSS_NEXUS,
    town: [
        &[(U::PROTOSS_PYLON, 1), (U::PROTOSS_GATEWAY, 1), (U::PROTOSS_PROBE, 4)],
        &[
            (U::PROTOSS_ASSIMILATOR, 1),
            (U::PROTOSS_PYLON, 1),
            (U::PROTOSS_FORGE, 1),
            (U::PROTOSS_PHOTON_CANNON, 1),
            (U::PROTOSS_PROBE, 2),
        ],
        &[(U::PROTOSS_PYLON, 2), (U::PROTOSS_CYBERNETICS_CORE, 1), (U::PROTOSS_GATEWAY, 1), (U::PROTOSS_PROBE, 4)],
        &[
            (U::PROTOSS_PYLON, 3),
            (U::PROTOSS_STARGATE, 1),
            (U::PROTOSS_CITADEL_OF_ADUN, 1),
            (U::PROTOSS_PHOTON_CANNON, 2),
            (U::PROTOSS_PROBE, 4),
        ],
    ],
    guards: [
        &[(U::PROTOSS_ZEALOT, 2)],
        &[(U::PROTOSS_DRAGOON, 1)],
        &[(U::PROTOSS_ZEALOT, 2), (U::PROTOSS_DRAGOON, 2)],
        &[(U::PROTOSS_DRAGOON, 2), (U::PROTOSS_SCOUT, 1)],
    ],
};
