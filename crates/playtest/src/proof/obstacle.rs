//! What stands in the way of a trigger, as values.

use crate::player_set::PlayerSet;

/// Why a condition can never hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It is false by its nature, as Never is.
    Never,
    /// No trigger that can run sets the switch.
    NeverSet,
    /// The number cannot pass this.
    Ceiling(u64),
    /// None of the players can ever own such a unit.
    NoSuchUnit,
    /// Every unit whose death would count is invincible.
    Immortal,
    /// The location cannot hold such a unit.
    BlindLocation,
    /// No ground leads such a unit to the location, and no transport is to be had.
    NoWayThere,
    /// This many units that nothing can remove always count.
    Indestructible(usize),
    /// These computers are opponents for good.
    Opponents(PlayerSet),
    /// It cannot hold together with the condition at this index of the same trigger.
    Contradicts(usize),
}

/// A condition that keeps a trigger from ever running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadCondition {
    /// The trigger's index.
    pub trigger: usize,
    /// The condition's index in the trigger, counting disabled ones.
    pub condition: usize,
    /// Why it never holds.
    pub obstacle: Obstacle,
}
