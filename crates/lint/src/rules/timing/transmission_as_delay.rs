use crate::rules::prelude::*;

rule! {
    /// A computer does not wait for a Transmission.
    ///
    /// For anybody but a human, Transmission takes no time. Whatever follows it happens at once in that player's copy
    /// of the trigger.
    name: "transmission-as-delay",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "use Wait for the delay, or let only the human own the trigger",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let others = trigger.runners - cx.players.humans;
    let after = trigger.actions.iter().skip_while(|action| !matches!(action, Action::Transmission { .. }));
    let mut hurried = after.take_while(|action| !matches!(action, Action::Wait { .. }));
    let action = hurried.find(|action| action.changes().next().is_some()).filter(|_| !others.is_empty())?;
    Some(hit!(
        "the {} comes at once and not after the transmission, which takes no time for {}",
        action.name(),
        names(others)
    ))
}
