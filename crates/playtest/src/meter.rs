//! The one count of the work that a game has taken.
//!
//! Work is counted in steps of about one condition, and never timed, so a budget gives the same result on every machine.

use std::sync::atomic::{AtomicU64, Ordering};

/// What each piece of work is charged. Looking at every unit is charged by [`Units::scan_cost`](crate::world::Units).
pub(crate) mod work {
    /// Starting a trigger cycle.
    pub(crate) const CYCLE: u64 = 8;
    /// Running an action, apart from what it does to units.
    pub(crate) const ACTION: u64 = 2;
    /// Each unit that an action finds.
    pub(crate) const UNIT_FOUND: u64 = 2;
    /// Each unit that an action creates.
    pub(crate) const UNIT_CREATED: u64 = 20;
    /// Each unit that an event or the search weighs as a candidate.
    pub(crate) const CANDIDATE: u64 = 10;
    /// Checking an assertion on a single number.
    pub(crate) const ASSERTION: u64 = 4;
    /// Setting up to ask what players are able to do.
    pub(crate) const ABILITIES: u64 = 100;
    /// Working out what one player can build.
    pub(crate) const TECH_TREE: u64 = 200;
    /// Finding the area of ground under a point.
    pub(crate) const AREA_AT_POINT: u64 = 15;
    /// Finding the areas of ground that touch a box.
    pub(crate) const AREAS_IN_BOX: u64 = 120;
    /// Trying points all over a location for one at which a unit can stand.
    pub(crate) const SPOT_SEARCH: u64 = 2000;
    /// Trying one spot for a building.
    pub(crate) const BUILDING_SPOT: u64 = 8;
    /// Judging whether one action helps one condition.
    pub(crate) const WRITER: u64 = 2;
    /// Looking a task or a need up in a plan.
    pub(crate) const PLAN_LOOKUP: u64 = 6;
    /// Adding a task to a plan, or a trigger to a game.
    pub(crate) const PLAN_NODE: u64 = 20;
    /// Setting up a game, apart from its units and triggers.
    pub(crate) const NEW_GAME: u64 = 5000;
    /// Copying a game, apart from its units and triggers.
    pub(crate) const COPY_OF_A_GAME: u64 = 2000;
}

/// A counter that can be charged through a shared reference, since asking a question of a game is work too.
///
/// It is atomic only so that a game stays `Sync`. One thread plays a game, so a plain load and store will do.
#[derive(Debug, Default)]
pub(crate) struct Meter(AtomicU64);

impl Meter {
    #[inline]
    pub(crate) fn charge(&self, work: u64) {
        self.0.store(self.total() + work, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn total(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for Meter {
    fn clone(&self) -> Meter {
        Meter(AtomicU64::new(self.total()))
    }
}
