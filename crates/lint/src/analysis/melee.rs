//! Telling a melee map from a mission.

use star_edit_chk::UnitTraits;
use star_edit_playtest::PlayerSet;
use star_edit_triggers::{Action, MeleeRule, ScriptKind};

use super::{Effects, Trigger, tally};
use crate::MapKind;
use crate::context::Context;

/// During edits a map counts as a mission, since its author is making one unless they say otherwise.
pub(crate) fn kind_of(cx: &Context, is_being_edited: bool) -> MapKind {
    if !is_being_edited && is_melee(cx) { MapKind::Melee } else { MapKind::Mission }
}

fn is_melee(cx: &Context) -> bool {
    let humans = cx.players.humans;
    let starts: PlayerSet = cx.scenario.start_locations().map(|(player, _)| player).collect();
    let army =
        || tally(cx.scenario.units(), |unit| humans.contains(unit.owner()) && !unit.kind().is(UnitTraits::NEUTRAL));
    (starts & humans).len() > 1
        && cx.players.computers.is_empty()
        && army().is_none()
        && cx.logic().is_some_and(|logic| logic.running().all(only_imitates_melee))
}

/// Ladder maps carry the melee rules as triggers, with credits and vision for observers, so that they also work with
/// Use Map Settings.
fn only_imitates_melee(trigger: &Trigger) -> bool {
    trigger.actions.iter().all(|&action| match action {
        Action::Victory | Action::Defeat => MeleeRule::of(&trigger.conditions, action).is_some(),
        Action::SetResources { amount, .. } => amount == MeleeRule::MINERALS && !trigger.preserved,
        Action::RunAiScript { ai_script } => ai_script.facts().is_none_or(|facts| facts.kind == ScriptKind::Vision),
        _ => action.changes().next().is_none() && action.script().is_none(),
    })
}
