//! What a map lets its players build, and some facts about unit types. [`UnitType`] has these facts as methods, and more.

use star_edit_chk::{Player, Scenario, UnitType};

use crate::tech::Rulebook;

/// Whether a unit of the type goes where it is told.
pub fn is_mobile(unit: UnitType) -> bool {
    unit.is_mobile()
}

/// Whether the type mines and builds.
pub fn is_worker(unit: UnitType) -> bool {
    unit.is_worker()
}

/// Whether the type carries other units, at least once it is upgraded.
pub fn is_transport(unit: UnitType) -> bool {
    unit.is_transport()
}

/// Whether the type takes ground units over a gap without carrying them.
pub fn is_teleporter(unit: UnitType) -> bool {
    unit.is_teleporter()
}

/// Whether the type is a building that can fly.
pub fn can_lift_off(unit: UnitType) -> bool {
    unit.can_lift_off()
}

/// Whether a condition on `wanted`, a type or a class, counts a unit of this type.
pub fn counts_as(unit: UnitType, wanted: UnitType) -> bool {
    unit.counts_as(wanted)
}

/// Whether an action on `wanted`, a type or a class, reaches a unit of this type.
pub fn acts_on(unit: UnitType, wanted: UnitType) -> bool {
    unit.acted_on_as(wanted)
}

/// Whether a unit of the type can kill others, by weapon or by spell.
pub fn is_armed(unit: UnitType) -> bool {
    unit.can_hit(false) || unit.can_hit(true)
}

/// What one map lets its players build.
#[derive(Clone, Debug)]
pub struct TechTree(Rulebook);

impl TechTree {
    /// Reads the map's settings.
    pub fn new(scenario: &Scenario<'_>) -> TechTree {
        TechTree(Rulebook::new(scenario))
    }

    /// The types that a player could make from `owned`, in as many steps as it takes, if it had the resources.
    pub fn buildable(&self, player: Player, owned: impl IntoIterator<Item = UnitType>) -> Vec<UnitType> {
        self.0.buildable(player, owned.into_iter().collect()).iter().collect()
    }
}
