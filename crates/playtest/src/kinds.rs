//! What the simulation needs to know about unit types beyond their stock figures.

use star_edit_chk::{Tech, UnitTraits, UnitType, UnitType as U};
use star_edit_terrain::Role;

/// Whether a condition on `wanted`, a type or a class, counts a unit of this type.
pub(crate) fn counts_as(kind: UnitType, wanted: UnitType) -> bool {
    if wanted == U::ANY_UNIT {
        return counts_as(kind, U::MEN) || counts_as(kind, U::BUILDINGS);
    }
    matches(kind, wanted) && !kind.is(UnitTraits::TURRET)
}

/// Whether an action on `wanted` reaches a unit of this type. Here Any unit really is any.
pub(crate) fn matches(kind: UnitType, wanted: UnitType) -> bool {
    match wanted {
        U::ANY_UNIT => true,
        U::MEN => kind.is(UnitTraits::MEN),
        U::BUILDINGS => kind.is(UnitTraits::BUILDING),
        U::FACTORIES => kind.is(UnitTraits::FACTORY),
        _ => kind == wanted,
    }
}

/// Eggs and cocoons are unfinished Men.
pub(crate) fn hatches_into(kind: UnitType, wanted: UnitType) -> bool {
    matches!(kind, U::ZERG_EGG | U::LURKER_EGG | U::MUTALISK_GUARDIAN_COCOON) && matches!(wanted, U::MEN | U::ANY_UNIT)
}

/// Whether conditions and actions can find the type in a location.
pub(crate) fn is_locatable(kind: UnitType) -> bool {
    !matches!(kind, U::MAP_REVEALER | U::SCANNER_SWEEP)
}

pub(crate) fn is_worker(kind: UnitType) -> bool {
    matches!(kind, U::TERRAN_SCV | U::ZERG_DRONE | U::PROTOSS_PROBE)
}

pub(crate) fn is_town_hall(kind: UnitType) -> bool {
    Role::of(kind) == Role::TownHall
}

pub(crate) fn is_refinery(kind: UnitType) -> bool {
    Role::of(kind) == Role::Refinery
}

/// An item that a worker can pick up.
pub(crate) fn is_power_up(kind: UnitType) -> bool {
    matches!(kind, U::URAJ_CRYSTAL | U::KHALIS_CRYSTAL) || (U::FLAG..=U::TERRAN_VESPENE_GAS_TANK_TYPE_2).contains(&kind)
}

pub(crate) fn is_door(kind: UnitType) -> bool {
    (U::LEFT_UPPER_LEVEL_DOOR..=U::RIGHT_PIT_DOOR).contains(&kind)
}

pub(crate) fn is_door_or_trap(kind: UnitType) -> bool {
    (U::FLOOR_MISSILE_TRAP..=U::RIGHT_WALL_FLAME_TRAP).contains(&kind)
}

/// The Overlord is one only with Ventral Sacs.
pub(crate) fn is_transport(kind: UnitType) -> bool {
    matches!(kind, U::TERRAN_DROPSHIP | U::PROTOSS_SHUTTLE | U::ZERG_OVERLORD | U::YGGDRASILL_OVERLORD)
}

/// What takes ground units over a gap without carrying them.
pub(crate) fn is_teleporter(kind: UnitType) -> bool {
    matches!(kind, U::PROTOSS_ARBITER | U::DANIMOTH_ARBITER | U::ZERG_NYDUS_CANAL)
}

/// Whether a unit of the type can be gone without anybody killing it.
pub(crate) fn can_vanish(kind: UnitType) -> bool {
    matches!(kind, U::VULTURE_SPIDER_MINE | U::ZERG_SCOURGE | U::INFESTED_TERRAN | U::ZERG_BROODLING | U::ZERG_LARVA)
        || matches!(kind, U::DARK_SWARM | U::DISRUPTION_WEB | U::SCANNER_SWEEP | U::NUCLEAR_MISSILE)
        || kind.is(UnitTraits::ADDON)
}

pub(crate) fn can_lift_off(kind: UnitType) -> bool {
    matches!(
        kind,
        U::TERRAN_COMMAND_CENTER
            | U::TERRAN_BARRACKS
            | U::TERRAN_FACTORY
            | U::TERRAN_STARPORT
            | U::TERRAN_SCIENCE_FACILITY
            | U::TERRAN_ENGINEERING_BAY
            | U::INFESTED_COMMAND_CENTER
    )
}

/// Whether a unit of the type goes where it is told.
pub(crate) fn is_mobile(kind: UnitType) -> bool {
    counts_as(kind, U::MEN) && !matches!(kind, U::VULTURE_SPIDER_MINE | U::NUCLEAR_MISSILE | U::PROTOSS_INTERCEPTOR)
}

/// Whether a unit of the type can kill one on the ground, or in the air, by weapon or by spell.
pub(crate) fn can_hit(kind: UnitType, flying: bool) -> bool {
    match kind {
        U::PROTOSS_CARRIER | U::GANTRITHOR_CARRIER | U::PROTOSS_HIGH_TEMPLAR => true,
        U::TERRAN_SCIENCE_VESSEL | U::MAGELLAN_SCIENCE_VESSEL => true,
        U::PROTOSS_REAVER | U::WARBRINGER_REAVER | U::ZERG_QUEEN | U::MATRIARCH_QUEEN => !flying,
        _ => kind.facts().is_some_and(|facts| if flying { facts.air_weapon } else { facts.ground_weapon }.is_some()),
    }
}

pub(crate) fn has_energy(kind: UnitType) -> bool {
    const CASTERS: &[UnitType] = &[
        U::TERRAN_GHOST,
        U::TERRAN_WRAITH,
        U::TERRAN_SCIENCE_VESSEL,
        U::TERRAN_BATTLECRUISER,
        U::TERRAN_MEDIC,
        U::TERRAN_COMSAT_STATION,
        U::SARAH_KERRIGAN_GHOST,
        U::SAMIR_DURAN_GHOST,
        U::ALEXEI_STUKOV_GHOST,
        U::TOM_KAZANSKY_WRAITH,
        U::MAGELLAN_SCIENCE_VESSEL,
        U::HYPERION_BATTLECRUISER,
        U::NORAD_II_BATTLECRUISER,
        U::GERARD_DUGALLE,
        U::ZERG_QUEEN,
        U::ZERG_DEFILER,
        U::MATRIARCH_QUEEN,
        U::UNCLEAN_ONE_DEFILER,
        U::INFESTED_KERRIGAN,
        U::INFESTED_DURAN,
        U::PROTOSS_CORSAIR,
        U::PROTOSS_DARK_ARCHON,
        U::PROTOSS_HIGH_TEMPLAR,
        U::PROTOSS_ARBITER,
        U::PROTOSS_SHIELD_BATTERY,
        U::TASSADAR_TEMPLAR,
        U::ALDARIS_TEMPLAR,
        U::DANIMOTH_ARBITER,
        U::RASZAGAL,
        U::ARCTURUS_MENGSK_BATTLECRUISER,
    ];
    CASTERS.contains(&kind)
}

/// The technology behind a type's cloak.
pub(crate) fn cloak_tech(kind: UnitType) -> Option<Tech> {
    match kind {
        U::TERRAN_WRAITH | U::TOM_KAZANSKY_WRAITH => Some(Tech::CLOAKING_FIELD),
        U::TERRAN_GHOST | U::SARAH_KERRIGAN_GHOST | U::SAMIR_DURAN_GHOST | U::ALEXEI_STUKOV_GHOST => {
            Some(Tech::PERSONNEL_CLOAKING)
        }
        U::INFESTED_KERRIGAN | U::INFESTED_DURAN => Some(Tech::PERSONNEL_CLOAKING),
        _ => None,
    }
}

pub(crate) fn can_burrow(kind: UnitType) -> bool {
    matches!(kind, U::ZERG_ZERGLING | U::ZERG_HYDRALISK | U::ZERG_DRONE | U::ZERG_DEFILER | U::INFESTED_TERRAN)
        || matches!(
            kind,
            U::ZERG_LURKER | U::UNCLEAN_ONE_DEFILER | U::HUNTER_KILLER_HYDRALISK | U::DEVOURING_ONE_ZERGLING
        )
}
