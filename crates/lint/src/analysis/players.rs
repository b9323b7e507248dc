//! Who is in the game, with every human slot filled.

use std::ops::Deref;

use star_edit_chk::{Player, Scenario};
use star_edit_playtest::{PlayerSet, Roster};
use star_edit_triggers::Group;

use super::Trigger;
use crate::context::Context;

pub(crate) struct Players {
    roster: Roster,
    pub(crate) active: PlayerSet,
    pub(crate) humans: PlayerSet,
    pub(crate) computers: PlayerSet,
    /// Rescuable and neutral players, who run triggers but neither win nor lose.
    pub(crate) bystanders: PlayerSet,
    pub(crate) everyone: PlayerSet,
}

impl Players {
    pub(crate) fn of(scenario: &Scenario<'_>) -> Self {
        let roster = Roster::new(scenario, Roster::human_slots(scenario));
        let (active, humans, computers) = (roster.active(), roster.humans(), roster.computers());
        Self {
            roster,
            active,
            humans,
            computers,
            bystanders: active - humans - computers,
            everyone: (0..12).map(Player).collect(),
        }
    }

    /// Everybody whom a group can mean for these runners, however alliances change.
    pub(crate) fn reach(&self, group: Group, runners: PlayerSet) -> PlayerSet {
        match group {
            Group::CURRENT_PLAYER => runners,
            _ if is_relative(group) && runners.len() == 1 => self.active - runners,
            _ if is_relative(group) => self.active,
            _ => self.members(group, Player::PLAYER_1),
        }
    }
}

impl Deref for Players {
    type Target = Roster;

    fn deref(&self) -> &Roster {
        &self.roster
    }
}

/// Whether the group depends on who runs the trigger.
pub(crate) fn is_relative(group: Group) -> bool {
    matches!(
        group,
        Group::CURRENT_PLAYER
            | Group::FOES
            | Group::ALLIES
            | Group::NEUTRAL_PLAYERS
            | Group::NON_ALLIED_VICTORY_PLAYERS
    )
}

/// Whether the group is one of Players 9 to 12.
pub(crate) fn is_beyond_slots(group: Group) -> bool {
    (Group::PLAYER_9..=Group::PLAYER_12).contains(&group)
}

impl Context<'_> {
    pub(crate) fn reach(&self, group: Group, trigger: &Trigger) -> PlayerSet {
        self.players.reach(group, trigger.runners)
    }

    pub(crate) fn is_for_humans(&self, trigger: &Trigger) -> bool {
        trigger.runners.meets(self.players.humans)
    }
}
