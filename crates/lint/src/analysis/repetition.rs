//! Whether a preserved trigger goes on firing.

use star_edit_chk::UnitTraits;
use star_edit_triggers::{Action, Group, ScriptKind};

use super::{Effects, Quantity, Test, Trigger, is_relative};
use crate::context::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repetition {
    /// It, or another trigger, sees to it that it stops.
    No,
    /// Only play can stop it.
    WhileTrue,
    Forever,
}

impl Context<'_> {
    /// Whether the trigger's own actions can make one of its conditions false.
    pub(crate) fn limits_itself(&self, trigger: &Trigger) -> bool {
        let breaks = |action: &Action, test: &Test| match *action {
            Action::MoveLocation { moved, .. } => matches!(test.units(), Some((_, Some(place))) if place == moved),
            Action::SetAllianceStatus { .. } => is_relative(test.group) && test.group != Group::CURRENT_PLAYER,
            Action::RunAiScriptAtLocation { ai_script, .. } => {
                matches!(test.units(), Some((_, Some(_))))
                    && ai_script.facts().is_some_and(|facts| facts.kind == ScriptKind::Command)
            }
            _ => action.changes().any(|change| {
                change.can_break(test) && self.reach(change.group, trigger).meets(self.reach(test.group, trigger))
            }),
        };
        let may_break_the_rest =
            trigger.opaque && trigger.actions.iter().any(|action| action.changes().next().is_some());
        may_break_the_rest || trigger.tests.iter().any(|test| trigger.actions.iter().any(|action| breaks(action, test)))
    }

    /// Whether the trigger fires again on every cycle, once it has fired.
    pub(crate) fn repetition(&self, trigger: &Trigger) -> Repetition {
        let is_human = (trigger.runners - self.players.humans).is_empty();
        let is_held =
            |action: &Action| !matches!(action, Action::CenterView { .. }) && action.delay_ms(is_human).is_some();
        if !trigger.preserved || trigger.ending().is_some() || trigger.actions.iter().any(is_held) {
            return Repetition::No;
        }
        self.stays_true(trigger)
    }

    /// How long the trigger's conditions hold, once they do.
    pub(crate) fn stays_true(&self, trigger: &Trigger) -> Repetition {
        if trigger.opaque || self.limits_itself(trigger) {
            return Repetition::No;
        }
        trigger.tests.iter().map(|test| self.lasts(test, trigger)).min().unwrap_or(Repetition::Forever)
    }

    fn lasts(&self, test: &Test, trigger: &Trigger) -> Repetition {
        let is_lasting = match test.quantity {
            Quantity::Elapsed | Quantity::Countdown if test.min == test.max && test.min > 0 => return Repetition::No,
            Quantity::Elapsed if test.max < 2 => return Repetition::No,
            Quantity::Elapsed | Quantity::Kills(_) => {
                return if test.max == u32::MAX { Repetition::Forever } else { Repetition::WhileTrue };
            }
            Quantity::Switch(_) => true,
            Quantity::Countdown => test.min == 0,
            Quantity::Deaths(unit) => test.max == u32::MAX || (unit.is_type() && !unit.is(UnitTraits::CREATABLE)),
            _ => false,
        };
        match self.logic() {
            Some(logic) if logic.can_break(test, self.reach(test.group, trigger)) => Repetition::No,
            Some(_) if is_lasting => Repetition::Forever,
            _ => Repetition::WhileTrue,
        }
    }
}
