use crate::rules::prelude::*;

rule! {
    /// Everybody wins at once, which the game calls a draw.
    ///
    /// When all players in the game run Victory in the same cycle, each gets a draw. That happens when the computers
    /// share the human's Victory trigger and its conditions are the same for all, and also when no computer is in the
    /// game.
    name: "victory-is-a-draw",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "let only the human own the trigger, and keep a computer in the game",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let players = &cx.players;
    if !trigger.has(Action::Victory)
        || trigger.runners != players.active
        || !players.bystanders.is_empty()
        || !cx.is_for_humans(trigger)
    {
        return None;
    }
    if players.active.len() == 1 {
        return Some(
            hit!("winning shows a draw, because {} is the only player in the game", names(players.active))
                .help("make another slot a computer and give it a start location"),
        );
    }
    let computers_lead = !players.computers.is_empty() && trigger.holds_humans_before(Action::Victory);
    if trigger.is_personal() || computers_lead || cx.limits_itself(trigger) {
        return None;
    }
    let hit = hit!("winning shows a draw, because {} all run this Victory in the same cycle", names(players.active));
    // Players who were defeated earlier are no longer asked, and spoil the draw.
    Some(hit.warning_if(cx.logic().is_some_and(|logic| logic.defeatable.meets(players.computers))))
}
