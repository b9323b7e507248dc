//! Sorts of units, as the rules' heuristics see them.

use star_edit_chk::{PlacedUnit, UnitStates, UnitType};
use star_edit_playtest::PlayerSet;

/// Whether the type can kill others, by weapon or by spell.
pub(crate) fn can_kill(unit: UnitType) -> bool {
    unit.can_hit(false) || unit.can_hit(true)
}

/// Whether the type is one that waves are made of.
pub(crate) fn is_fighter(unit: UnitType) -> bool {
    unit.is_mobile() && can_kill(unit) && !unit.is_worker()
}

/// How many real units pass the test, and whose they are; `None` if none does.
pub(crate) fn tally(units: &[PlacedUnit], passes: impl Fn(&PlacedUnit) -> bool) -> Option<(usize, PlayerSet)> {
    let is_real = |unit: &&PlacedUnit| unit.kind().is_type() && unit.kind() != UnitType::START_LOCATION;
    let owners: Vec<_> = units.iter().filter(is_real).filter(|unit| passes(unit)).map(PlacedUnit::owner).collect();
    if owners.is_empty() {
        return None;
    }
    Some((owners.len(), owners.into_iter().collect()))
}

/// The first of some units, and a sentence that counts the rest: empty if there is no other.
pub(crate) fn first_and_rest<'a>(mut units: impl Iterator<Item = &'a PlacedUnit>) -> Option<(&'a PlacedUnit, String)> {
    let first = units.next()?;
    let rest = match units.count() {
        0 => String::new(),
        count => format!(" (and {count} more like it)"),
    };
    Some((first, rest))
}

/// Whether a placed unit cannot be hurt. Authors make scenery and shops of such buildings.
pub(crate) fn is_invincible(unit: &PlacedUnit) -> bool {
    unit.properties.active_states().contains(UnitStates::INVINCIBLE)
}
