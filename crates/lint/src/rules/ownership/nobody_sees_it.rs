use crate::rules::prelude::*;

rule! {
    /// A text, sound or camera action belongs to no human.
    ///
    /// Text, transmissions, sounds, pings, portraits, camera moves and objectives reach only the player who runs the
    /// trigger. In a computer's trigger they do nothing. A lost text is an error in a map for one human.
    /// Anything else is a warning.
    name: "nobody-sees-it",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "move the action to a trigger that the human owns, with the same conditions",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    if cx.is_for_humans(trigger) || cx.players.humans.is_empty() {
        return None;
    }
    let perceived = || trigger.actions.iter().filter(|action| action.is_perceived());
    let text = perceived().find(|action| action.text().is_some());
    let action = text.or(perceived().next())?;
    Some(
        hit!(
            "no human sees or hears this {}, because the trigger runs only for {}",
            action.name(),
            names(trigger.runners)
        )
        .warning_if(text.is_none() || cx.players.humans.len() > 1 || cx.waits_for_absent_units(trigger)),
    )
}
