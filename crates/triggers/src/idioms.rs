//! Triggers that mappers and editors write in a customary way: hyper triggers and the melee rules.

use star_edit_chk::UnitType;

use crate::clock::FRAME_MS;
use crate::{Action, Comparison, Condition, Entry, Group, Trigger};

/// A preserved trigger with this many of the shortest waits is there to hasten the cycles, whatever else it does.
const TELLING_WAITS: usize = 16;

/// One of the three triggers that editors put into every new map, to imitate a melee game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeleeRule {
    /// A player who has no building is defeated.
    Defeat,
    /// A player whose opponents have no building wins.
    Victory,
    /// Each player starts with 50 minerals.
    Minerals,
}

impl MeleeRule {
    /// The minerals that a melee game starts with.
    pub const MINERALS: u32 = 50;

    /// The rule that an action carries out under these conditions, if any.
    pub fn of(conditions: &[Condition], action: Action) -> Option<MeleeRule> {
        let without_buildings = match conditions {
            [Condition::Command { player, unit, comparator: Comparison::AT_MOST, amount: 0 }]
                if matches!(*unit, UnitType::BUILDINGS | UnitType::ANY_UNIT) =>
            {
                Some(*player)
            }
            _ => None,
        };
        let is_at_start = matches!(conditions, [Condition::ElapsedTime { seconds: 0, .. } | Condition::Always]);
        match (action, without_buildings) {
            (Action::Defeat, Some(Group::CURRENT_PLAYER)) => Some(MeleeRule::Defeat),
            (Action::Victory, Some(Group::NON_ALLIED_VICTORY_PLAYERS)) => Some(MeleeRule::Victory),
            (Action::SetResources { player: Group::CURRENT_PLAYER, amount: Self::MINERALS, .. }, _) if is_at_start => {
                Some(MeleeRule::Minerals)
            }
            _ => None,
        }
    }
}

impl Action {
    /// Whether this is a wait of at most one frame, of which hyper triggers are made.
    pub fn is_shortest_wait(self) -> bool {
        matches!(self, Action::Wait { duration_ms: ..=FRAME_MS })
    }
}

impl Trigger {
    /// Whether this is a hyper trigger, which makes the game run all triggers every second frame while its conditions
    /// hold. It is preserved, and either does nothing but wait briefly more than once, or does so very many times.
    pub fn is_hyper(&self) -> bool {
        let mut waits = 0;
        let mut does_more = false;
        for action in enabled(&self.actions) {
            if action.is_shortest_wait() {
                waits += 1;
            } else if !matches!(action, Action::Comment { .. } | Action::PreserveTrigger) {
                does_more = true;
            }
        }
        let waits_enough = if does_more { waits >= TELLING_WAITS } else { waits > 1 };
        waits_enough && self.is_preserved()
    }

    /// The melee rule that this trigger is, if it does nothing else.
    pub fn melee_rule(&self) -> Option<MeleeRule> {
        let mut actions = enabled(&self.actions).filter(|action| !matches!(action, Action::Comment { .. }));
        let action = actions.next()?;
        if actions.next().is_some() {
            return None;
        }
        let conditions: Vec<Condition> = enabled(&self.conditions).collect();
        MeleeRule::of(&conditions, action)
    }
}

fn enabled<T: Copy>(entries: &[Entry<T>]) -> impl Iterator<Item = T> {
    entries.iter().filter(|entry| !entry.disabled).map(|entry| entry.kind)
}
