//! What the simulator knows about unit types, for those who reason about a map without playing it.

use star_edit_chk::{Player, Scenario, UnitType};

use crate::kinds;
use crate::tech::Rulebook;

macro_rules! of_type {
    ($($(#[$doc:meta])+ $name:ident)+) => {$(
        $(#[$doc])+
        pub fn $name(unit: UnitType) -> bool {
            kinds::$name(unit)
        }
    )+};
}

of_type! {
    /// Whether a unit of the type goes where it is told.
    is_mobile
    /// Whether the type mines and builds.
    is_worker
    /// Whether the type carries other units, at least once it is upgraded.
    is_transport
    /// Whether the type takes ground units over a gap without carrying them.
    is_teleporter
    /// Whether the type is a building that can fly.
    can_lift_off
}

/// Whether a condition on `wanted`, a type or a class, counts a unit of this type.
pub fn counts_as(unit: UnitType, wanted: UnitType) -> bool {
    kinds::counts_as(unit, wanted)
}

/// Whether an action on `wanted`, a type or a class, reaches a unit of this type.
pub fn acts_on(unit: UnitType, wanted: UnitType) -> bool {
    kinds::matches(unit, wanted)
}

/// Whether a unit of the type can kill others, by weapon or by spell.
pub fn is_armed(unit: UnitType) -> bool {
    kinds::can_hit(unit, false) || kinds::can_hit(unit, true)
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
