//! The briefing as the game will play it.

use star_edit_chk::{StringId, TriggerRecord};
use star_edit_playtest::PlayerSet;
use star_edit_triggers::{Action, BriefingAction, Condition, Entry};

use super::trigger::enabled;
use super::{Logic, Players};
use crate::context::Context;

#[derive(Debug)]
pub(crate) struct Briefing {
    pub(crate) index: usize,
    /// Its first condition is Mission Briefing.
    pub(crate) is_marked: bool,
    pub(crate) viewers: PlayerSet,
    pub(crate) actions: Vec<BriefingAction>,
}

/// An action, and the index of its record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) record: usize,
    pub(crate) action: BriefingAction,
}

impl Briefing {
    pub(crate) fn read(index: usize, record: &TriggerRecord, players: &Players) -> Self {
        Self {
            index,
            is_marked: Entry::<Condition>::meaning_of(&record.conditions[0]).kind == Condition::MissionBriefing,
            viewers: players.runners(record).into_iter().collect::<PlayerSet>() & players.humans,
            actions: enabled(record.listed_actions()),
        }
    }

    pub(crate) fn plays(&self) -> bool {
        self.is_marked && !self.viewers.is_empty()
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        self.actions.iter().map(|&action| Step { record: self.index, action })
    }
}

impl Context<'_> {
    /// The texts that a human is given as objectives, in the briefing or in the game.
    pub(crate) fn objectives(&self, logic: &Logic) -> impl Iterator<Item = StringId> {
        let briefed =
            self.briefings().iter().filter(|briefing| briefing.plays()).flat_map(|briefing| &briefing.actions);
        let briefed = briefed.filter_map(|action| match *action {
            BriefingAction::MissionObjectives { text } => Some(text),
            _ => None,
        });
        let played = logic.running().filter(|trigger| self.is_for_humans(trigger)).flat_map(|trigger| &trigger.actions);
        briefed.chain(played.filter_map(|action| match *action {
            Action::SetMissionObjectives { text } => Some(text),
            _ => None,
        }))
    }
}
