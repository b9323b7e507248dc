//! The stances that triggers set.

use star_edit_chk::Player;
use star_edit_playtest::PlayerSet;
use star_edit_triggers::{Action, Alliance};

use super::{Effects, Players, Trigger};

/// Each table has, for a runner, the players towards whom it takes a stance.
#[derive(Debug, Default)]
pub(crate) struct Diplomacy {
    /// By the alliances at the start.
    befriended: [PlayerSet; 8],
    /// However alliances change, and by AI scripts too.
    may_befriend: [PlayerSet; 8],
    may_oppose: [PlayerSet; 8],
}

impl Diplomacy {
    pub(super) fn new<'a>(players: &Players, triggers: impl Iterator<Item = &'a Trigger<'a>>) -> Self {
        let mut diplomacy = Self::default();
        for trigger in triggers {
            for &action in trigger
                .actions
                .iter()
                .filter(|action| action.script().is_some() || matches!(action, Action::SetAllianceStatus { .. }))
            {
                trigger.runners.iter().for_each(|runner| diplomacy.take_in(players, runner, action));
            }
        }
        diplomacy
    }

    fn take_in(&mut self, players: &Players, runner: Player, action: Action) {
        let row = runner.index();
        match (action, action.script().map(|(script, _)| script.0).as_ref()) {
            (Action::SetAllianceStatus { player, alliance_status: Alliance::ALLY | Alliance::ALLIED_VICTORY }, _) => {
                self.befriended[row] |= (players.members(player, runner) & players.active).without(runner);
                self.may_befriend[row] |= players.reach(player, PlayerSet::of(runner));
            }
            (Action::SetAllianceStatus { player, .. }, _) => {
                self.may_oppose[row] |= players.reach(player, PlayerSet::of(runner))
            }
            (_, Some(b"Ally")) => self.may_befriend[row] = players.active,
            (_, Some(b"Enmy")) => self.may_oppose[row] = players.active,
            (_, Some(b"Rscu")) => {
                self.may_befriend.iter_mut().for_each(|friends| *friends |= PlayerSet::of(runner));
                self.may_befriend[row] = players.active;
            }
            _ => {}
        }
    }

    pub(crate) fn befriended_by(&self, player: Player) -> PlayerSet {
        self.befriended[player.index()]
    }

    pub(crate) fn may_befriend(&self, from: Player, to: Player) -> bool {
        self.may_befriend[from.index()].contains(to)
    }

    pub(crate) fn may_oppose(&self, from: Player, to: Player) -> bool {
        self.may_oppose[from.index()].contains(to)
    }

    /// Whether the author has said anything about how `from` regards `to`.
    pub(crate) fn addresses(&self, from: Player, to: Player) -> bool {
        self.may_befriend(from, to) || self.may_oppose(from, to)
    }
}
