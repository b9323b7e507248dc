use crate::rules::prelude::*;

rule! {
    /// Nobody runs the trigger.
    ///
    /// Only Players 1 to 8, the four forces and All Players can own a trigger, and only a player who is in the game
    /// runs it. Current Player, Foes and Player 12 are not owners.
    name: "no-runner",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "let a player who is in the game own it, or make that slot a human or a computer",
    finds_dead_entries: true,
    checks: &[Check::Record(check)],
}

fn check(_: &Context, trigger: &Trigger) -> Option<Hit> {
    if !trigger.runners.is_empty() || trigger.never || trigger.is_label() {
        return None;
    }
    let (usable, unusable): (Vec<Group>, Vec<Group>) = trigger.owners.iter().partition(|owner| owner.runs_triggers());
    Some(match (&usable[..], &unusable[..]) {
        ([], []) => hit!("this trigger never runs, because it has no owner"),
        ([], _) => hit!(
            "this trigger never runs: {} cannot own one; only Players 1 to 8, forces and All Players can",
            list(unusable)
        ),
        _ => hit!("this trigger never runs: nobody is in the game as {}", list(usable)),
    })
}
