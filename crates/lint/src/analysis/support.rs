//! Where the map and its triggers provide Pylon power and creep.

use std::collections::BTreeSet;

use star_edit_chk::{Player, Point, UnitType, creep_reaches, pylon_reaches};
use star_edit_playtest::PlayerSet;
use star_edit_triggers::Action;

use super::{Effects, Logic};
use crate::context::Context;

/// With more sources than this, a map is taken to have power and creep everywhere.
const MOST_SOURCES: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct Support {
    pylons: BTreeSet<(Player, Point)>,
    /// Those who get Pylons at spots that cannot be told beforehand.
    powered_anywhere: PlayerSet,
    creep_sources: BTreeSet<Point>,
    has_creep_anywhere: bool,
}

/// A created colony is no source, since it needs creep itself in order to appear.
fn is_source(created: UnitType) -> bool {
    created == UnitType::PROTOSS_PYLON || (created.spreads_creep() && !created.needs_creep())
}

impl Support {
    pub(crate) fn new(cx: &Context, logic: &Logic) -> Self {
        let mut support = Self::default();
        for unit in cx.scenario.units() {
            support.add(unit.kind(), PlayerSet::of(unit.owner()), Some(unit.position()));
        }
        for trigger in logic.running() {
            for &action in &trigger.actions {
                match (action, action.creation()) {
                    (_, Some(made)) if is_source(made.unit) => {
                        let spot = cx.fixed_bounds(made.location).map(|bounds| made.unit.snap_to_grid(bounds.center()));
                        support.add(made.unit, cx.reach(made.player, trigger), spot);
                    }
                    (Action::GiveUnits { unit, target_player, .. }, _) if UnitType::PROTOSS_PYLON.acted_on_as(unit) => {
                        support.powered_anywhere |= cx.reach(target_player, trigger);
                    }
                    _ => {}
                }
            }
        }
        support
    }

    fn add(&mut self, unit: UnitType, owners: PlayerSet, spot: Option<Point>) {
        if unit == UnitType::PROTOSS_PYLON {
            match spot {
                Some(spot) if self.pylons.len() < MOST_SOURCES => {
                    self.pylons.extend(owners.iter().map(|owner| (owner, spot)));
                }
                _ => self.powered_anywhere |= owners,
            }
        } else if unit.spreads_creep() {
            match spot {
                Some(spot) if self.creep_sources.len() < MOST_SOURCES => {
                    self.creep_sources.insert(spot);
                }
                _ => self.has_creep_anywhere = true,
            }
        }
    }

    /// Whether one of the players may have a Pylon, placed or created, that reaches a building centred here.
    pub(crate) fn has_power(&self, owners: PlayerSet, building: Point) -> bool {
        self.powered_anywhere.meets(owners)
            || self.pylons.iter().any(|&(owner, pylon)| owners.contains(owner) && pylon_reaches(pylon, building))
    }

    /// Whether creep may spread to a point from a placed or created building, whoever owns it.
    pub(crate) fn has_creep(&self, point: Point) -> bool {
        self.has_creep_anywhere || self.creep_sources.iter().any(|&source| creep_reaches(source, point))
    }
}
