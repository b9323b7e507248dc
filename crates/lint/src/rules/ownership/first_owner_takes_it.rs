use crate::rules::prelude::*;

rule! {
    /// Only the first of several owners gets to run the trigger.
    ///
    /// Owners take their turns in player order. The first one resets the switch or counter that the trigger tests, so
    /// the others, perhaps the humans, never see its text or get its reward.
    name: "first-owner-takes-it",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "reset the switch or counter in a later trigger, owned by the highest-numbered of these players",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let first = trigger.runners.first()?;
    let missed = trigger.runners.without(first) & cx.players.humans;
    if missed.is_empty() || trigger.is_personal() {
        return None;
    }
    let before_waiting = trigger.actions.iter().take_while(|action| action.delay_ms(true).is_none());
    let mut resets = before_waiting
        .flat_map(|action| action.changes())
        .filter(|change| change.quantity.is_variable() && !is_relative(change.group));
    let is_for_runner = |action: &&Action| {
        action.is_perceived()
            || action.is_ending()
            || action.changes().any(|change| change.group == Group::CURRENT_PLAYER)
    };
    let action = trigger.actions.iter().find(is_for_runner)?;
    resets.any(|change| trigger.tests.iter().any(|test| change.can_break(test) && change.group == test.group)).then(
        || {
            hit!(
                "only {first} gets the {}: that copy resets the condition before it is tested for {}",
                action.name(),
                names(missed)
            )
        },
    )
}
