use crate::rules::prelude::*;

rule! {
    /// Nobody runs the trigger.
    ///
    /// Only Players 1 to 8, the four forces and All Players can own a trigger, and only a player who is in the game
    /// runs it. Current Player, Foes and Player 12 are not owners. A trigger of an unused slot or an empty force is a
    /// warning in a map for several humans, where such copies are common.
    name: "no-runner",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "let a player who is in the game own it, or make that slot a human or a computer",
    checks: &[Check::Record(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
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
        _ => hit!("this trigger never runs: nobody is in the game as {}", list(usable))
            .warning_if(cx.players.humans.len() > 1),
    })
}
