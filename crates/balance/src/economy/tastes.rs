//! What each race likes to build.

use star_edit_chk::{Tech, UnitType, UnitType as U, Upgrade};

use super::workshop::{Study, Turn, Workshop};

#[derive(Debug)]
pub(crate) struct Tastes {
    pub(crate) worker: UnitType,
    pub(crate) hall: UnitType,
    pub(crate) supply: UnitType,
    pub(crate) refinery: UnitType,
    pub(crate) tower: UnitType,
    pub(crate) detector_tower: UnitType,
    pub(crate) detector: UnitType,
    pub(crate) transport: UnitType,
    /// Its army, by weight. The first is the staple.
    pub(crate) army: &'static [(UnitType, u32)],
    pub(crate) anti_air: UnitType,
    /// The units that it builds the technology for, once its army has so many units.
    pub(crate) advances: &'static [(UnitType, usize)],
    /// What it researches, and for which unit, in that order.
    pub(crate) studies: &'static [(Study, UnitType)],
}

/// For Zerg, Terrans and Protoss.
pub(crate) static TASTES: [Tastes; 3] = [
    Tastes {
        worker: U::ZERG_DRONE,
        hall: U::ZERG_HATCHERY,
        supply: U::ZERG_OVERLORD,
        refinery: U::ZERG_EXTRACTOR,
        tower: U::ZERG_SUNKEN_COLONY,
        detector_tower: U::ZERG_OVERLORD,
        detector: U::ZERG_OVERLORD,
        transport: U::ZERG_OVERLORD,
        army: &[(U::ZERG_ZERGLING, 8), (U::ZERG_HYDRALISK, 12), (U::ZERG_MUTALISK, 2), (U::ZERG_ULTRALISK, 2)],
        anti_air: U::ZERG_HYDRALISK,
        advances: &[(U::ZERG_HYDRALISK, 6)],
        studies: &[
            (Study::Upgrade(Upgrade::GROOVED_SPINES), U::ZERG_HYDRALISK),
            (Study::Upgrade(Upgrade::METABOLIC_BOOST), U::ZERG_ZERGLING),
            (Study::Upgrade(Upgrade::MUSCULAR_AUGMENTS), U::ZERG_HYDRALISK),
            (Study::Upgrade(Upgrade::ZERG_MISSILE_ATTACKS), U::ZERG_HYDRALISK),
            (Study::Upgrade(Upgrade::ZERG_CARAPACE), U::ZERG_ZERGLING),
        ],
    },
    Tastes {
        worker: U::TERRAN_SCV,
        hall: U::TERRAN_COMMAND_CENTER,
        supply: U::TERRAN_SUPPLY_DEPOT,
        refinery: U::TERRAN_REFINERY,
        tower: U::TERRAN_BUNKER,
        detector_tower: U::TERRAN_MISSILE_TURRET,
        detector: U::TERRAN_SCIENCE_VESSEL,
        transport: U::TERRAN_DROPSHIP,
        army: &[
            (U::TERRAN_MARINE, 16),
            (U::TERRAN_MEDIC, 3),
            (U::TERRAN_SIEGE_TANK_TANK_MODE, 3),
            (U::TERRAN_FIREBAT, 1),
            (U::TERRAN_GOLIATH, 3),
            (U::TERRAN_VULTURE, 1),
            (U::TERRAN_WRAITH, 1),
            (U::TERRAN_BATTLECRUISER, 1),
        ],
        anti_air: U::TERRAN_MARINE,
        advances: &[(U::TERRAN_MEDIC, 10), (U::TERRAN_SIEGE_TANK_TANK_MODE, 24)],
        studies: &[
            (Study::Upgrade(Upgrade::U_238_SHELLS), U::TERRAN_MARINE),
            (Study::Tech(Tech::STIM_PACKS), U::TERRAN_MEDIC),
            (Study::Tech(Tech::SIEGE_MODE), U::TERRAN_SIEGE_TANK_TANK_MODE),
            (Study::Upgrade(Upgrade::TERRAN_INFANTRY_WEAPONS), U::TERRAN_MARINE),
            (Study::Upgrade(Upgrade::TERRAN_INFANTRY_ARMOR), U::TERRAN_MARINE),
        ],
    },
    Tastes {
        worker: U::PROTOSS_PROBE,
        hall: U::PROTOSS_NEXUS,
        supply: U::PROTOSS_PYLON,
        refinery: U::PROTOSS_ASSIMILATOR,
        tower: U::PROTOSS_PHOTON_CANNON,
        detector_tower: U::PROTOSS_PHOTON_CANNON,
        detector: U::PROTOSS_OBSERVER,
        transport: U::PROTOSS_SHUTTLE,
        army: &[(U::PROTOSS_ZEALOT, 8), (U::PROTOSS_DRAGOON, 10), (U::PROTOSS_SCOUT, 1), (U::PROTOSS_CARRIER, 1)],
        anti_air: U::PROTOSS_DRAGOON,
        advances: &[(U::PROTOSS_DRAGOON, 4)],
        studies: &[
            (Study::Upgrade(Upgrade::SINGULARITY_CHARGE), U::PROTOSS_DRAGOON),
            (Study::Upgrade(Upgrade::PROTOSS_GROUND_WEAPONS), U::PROTOSS_ZEALOT),
            (Study::Upgrade(Upgrade::LEG_ENHANCEMENTS), U::PROTOSS_ZEALOT),
            (Study::Upgrade(Upgrade::PROTOSS_ARMOR), U::PROTOSS_ZEALOT),
        ],
    },
];

/// The soldiers that a player can train now, with the one that its army has least of first.
pub(crate) fn soldiers_wanted(workshop: &Workshop, turn: &Turn<'_, '_, '_>) -> Vec<UnitType> {
    let listed = TASTES.iter().flat_map(|tastes| tastes.army).copied();
    let mut choices: Vec<(UnitType, u32)> = listed.filter(|&(kind, _)| workshop.can_make(turn, kind)).collect();
    if choices.iter().all(|(kind, _)| !kind.is_armed()) {
        // The map forbids the usual units, so any that fights will do.
        let fights = |kind: &UnitType| kind.is_mobile() && kind.is_armed() && !kind.is_worker();
        choices.extend(
            UnitType::types().filter(fights).filter(|&kind| workshop.can_make(turn, kind)).map(|kind| (kind, 8)),
        );
    }
    let armed = turn.view.enemies.iter().filter(|enemy| enemy.is_soldier);
    let in_air = crate::view::strength(armed.clone().filter(|enemy| enemy.is_flying));
    let fears_air = in_air * 3 > crate::view::strength(armed);
    choices.sort_by_cached_key(|&(kind, weight)| {
        let weight = if fears_air && kind.has_weapon_against(true) { 3 * weight } else { weight };
        (workshop.count(turn.view, kind) as u32 + 1) * 1000 / weight
    });
    // A Medic without soldiers is of no use, so those who do not fight are trained only when it is their turn.
    let first = choices.first().map(|&(kind, _)| kind);
    choices.into_iter().map(|(kind, _)| kind).filter(|&kind| kind.is_armed() || Some(kind) == first).collect()
}
