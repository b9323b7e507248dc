use crate::rules::prelude::*;

rule! {
    /// A preserved trigger creates units, pays out or shows a text on every cycle while its conditions hold.
    ///
    /// A unit that stands in a location, or an enemy that stays dead, keeps a condition true. Neither this trigger nor
    /// any other makes it false again, so what was meant as one event comes every 1.3 seconds.
    name: "repeats-while-true",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "turn preserve off (`preserve: false`), or have the trigger move or remove what it tests for",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let shows_text = || {
        cx.is_for_humans(trigger) && trigger.actions.iter().any(|action| matches!(action, Action::DisplayText { .. }))
    };
    let effect = match trigger.gift() {
        Some((_, gift)) => gift.to_string(),
        None if shows_text() => "shows its text".to_owned(),
        None => return None,
    };
    (cx.repetition(trigger) == Repetition::WhileTrue)
        .then(|| hit!("this {effect} on every trigger cycle (1.3 s) for as long as its conditions hold"))
}
