use crate::rules::prelude::*;

rule! {
    /// A speaker has no portrait.
    ///
    /// Unit classes and some types, such as resources and doors, have no face to show.
    name: "no-portrait",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "choose a unit that has a portrait, such as a hero or a Marine",
    unconfirmed: Some("Map makers report that it can crash the game."),
    checks: &[Check::Action(action), Check::BriefingAction(briefing_action)],
}

fn action(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let (Action::Transmission { unit, .. } | Action::TalkingPortrait { unit, .. }) = action else { return None };
    check(unit)
}

fn briefing_action(_: &Context, action: BriefingAction) -> Option<Hit> {
    let BriefingAction::ShowPortrait { unit, .. } = action else { return None };
    check(unit)
}

fn check(unit: UnitType) -> Option<Hit> {
    (!unit.is(UnitTraits::PORTRAIT)).then(|| hit!("no face appears, and the game may crash: {unit} has no portrait"))
}
