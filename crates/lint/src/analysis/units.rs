//! Sorts of units.

use star_edit_chk::{PlacedUnit, Rect, UnitTraits, UnitType, UnitType as U};
use star_edit_playtest::{PlayerSet, facts};

/// Whether two types or classes, as actions mean them, have a member in common.
pub(super) fn overlap(a: UnitType, b: UnitType) -> bool {
    match (a.is_class(), b.is_class()) {
        (true, true) => a == U::ANY_UNIT || b == U::ANY_UNIT || (a == U::MEN) == (b == U::MEN),
        (true, false) => facts::acts_on(b, a),
        (false, _) => facts::acts_on(a, b),
    }
}

/// Whether the type moves over the ground when told to.
pub(crate) fn walks(unit: UnitType) -> bool {
    unit.is_type() && facts::is_mobile(unit) && !unit.is(UnitTraits::FLYER)
}

/// Whether the type is one that waves are made of.
pub(crate) fn is_fighter(unit: UnitType) -> bool {
    unit.is_type() && facts::is_mobile(unit) && facts::is_armed(unit) && !facts::is_worker(unit)
}

pub(crate) fn is_critter(unit: UnitType) -> bool {
    unit.is(UnitTraits::MEN | UnitTraits::NEUTRAL | UnitTraits::CREATABLE)
}

/// The other types that one and the same unit can become.
pub(crate) fn later_forms(unit: UnitType) -> &'static [UnitType] {
    match unit {
        U::TERRAN_SIEGE_TANK_TANK_MODE => &[U::TERRAN_SIEGE_TANK_SIEGE_MODE],
        U::TERRAN_SIEGE_TANK_SIEGE_MODE => &[U::TERRAN_SIEGE_TANK_TANK_MODE],
        U::EDMUND_DUKE_SIEGE_TANK => &[U::EDMUND_DUKE_SIEGE_MODE],
        U::EDMUND_DUKE_SIEGE_MODE => &[U::EDMUND_DUKE_SIEGE_TANK],
        U::ZERG_HATCHERY => &[U::ZERG_LAIR, U::ZERG_HIVE],
        U::ZERG_LAIR => &[U::ZERG_HIVE],
        U::ZERG_SPIRE => &[U::ZERG_GREATER_SPIRE],
        _ => &[],
    }
}

/// How many real units pass the test, and whose they are; `None` if none does.
pub(crate) fn tally(units: &[PlacedUnit], passes: impl Fn(&PlacedUnit) -> bool) -> Option<(usize, PlayerSet)> {
    let is_real = |unit: &&PlacedUnit| unit.kind().is_type() && unit.kind() != U::START_LOCATION;
    let owners: Vec<_> = units.iter().filter(is_real).filter(|unit| passes(unit)).map(PlacedUnit::owner).collect();
    (!owners.is_empty()).then(|| (owners.len(), owners.into_iter().collect()))
}

pub(crate) fn grown(bounds: Rect, pixels: i32) -> Rect {
    let Rect { left, top, right, bottom } = bounds;
    Rect::new(
        left.saturating_sub(pixels),
        top.saturating_sub(pixels),
        right.saturating_add(pixels),
        bottom.saturating_add(pixels),
    )
}
