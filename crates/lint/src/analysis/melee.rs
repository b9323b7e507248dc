//! Telling a melee map from a mission.

use star_edit_chk::UnitTraits;
use star_edit_playtest::PlayerSet;
use star_edit_triggers::{Action, Group, Modifier};

use super::{Trigger, tally};
use crate::MapKind;
use crate::context::Context;

/// The editor gives a new map three triggers; a few more leave room for labels and repeats.
const MOST_MELEE_TRIGGERS: usize = 16;

/// During edits a map counts as a mission, since its author is making one unless they say otherwise.
pub(crate) fn kind_of(cx: &Context, is_being_edited: bool) -> MapKind {
    if !is_being_edited && is_melee(cx) { MapKind::Melee } else { MapKind::Mission }
}

fn is_melee(cx: &Context) -> bool {
    let count = cx.scenario.triggers().len();
    let starts: PlayerSet = cx.scenario.start_locations().map(|(player, _)| player).collect();
    let contenders = cx.players.humans | cx.players.computers;
    let army =
        || tally(cx.scenario.units(), |unit| contenders.contains(unit.owner()) && !unit.kind().is(UnitTraits::NEUTRAL));
    count <= MOST_MELEE_TRIGGERS
        && (starts & cx.players.humans).len() > 1
        && (0..count).filter_map(|index| cx.trigger(index)).all(|trigger| is_stock(&trigger))
        && army().is_none()
}

fn is_stock(trigger: &Trigger) -> bool {
    let wins =
        trigger.actions == [Action::Victory] && trigger.waits_for_no_buildings_of(Group::NON_ALLIED_VICTORY_PLAYERS);
    let pays = trigger.is_setup()
        && matches!(trigger.actions[..], [Action::SetResources { modifier: Modifier::SET_TO, amount: 50, .. }]);
    trigger.is_label() || trigger.is_melee_defeat() || wins || pays
}
