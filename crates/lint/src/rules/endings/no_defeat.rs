use crate::rules::prelude::*;

rule! {
    /// The mission cannot be lost.
    ///
    /// Losing every unit defeats nobody. Without a Defeat for the human, or a Victory for somebody else, a beaten
    /// player is left looking at an empty map.
    name: "no-defeat",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "add a trigger, owned by the human, that runs Defeat when their buildings or a hero are gone",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let loses = |trigger: &Trigger| {
        let rival_wins =
            trigger.runners.meets(cx.players.computers) || (cx.players.humans.len() > 1 && trigger.is_personal());
        (trigger.has(Action::Defeat) && cx.is_for_humans(trigger)) || (trigger.has(Action::Victory) && rival_wins)
    };
    if cx.players.humans.is_empty() {
        return Vec::new();
    }
    let may_run = |trigger: &Trigger| cx.proof().is_none_or(|proof| proof.may_run(trigger.index));
    if logic.running().any(|trigger| loses(trigger) && may_run(trigger)) {
        return Vec::new();
    }
    vec![hit!("the mission cannot be lost: it goes on even after the player's last unit has died")]
}
