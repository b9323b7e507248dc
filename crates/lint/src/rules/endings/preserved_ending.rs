use crate::rules::prelude::*;

rule! {
    /// A preserved ending keeps the end screen from opening.
    ///
    /// The end screen opens 46 frames after the last Victory, Defeat or Draw action, and a preserved trigger runs every
    /// 31. In single player the winner keeps running triggers, so a preserved Victory puts the screen off for ever. So
    /// does a preserved Defeat or Draw that a rescuable or neutral player runs, since such a player never leaves the
    /// game. Multiplayer is not affected, so in a map without a computer it is a warning.
    name: "preserved-ending",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "turn preserve off (`preserve: false`); an ending needs to run only once",
    unconfirmed: Some("It follows from two reconstructions of the game's code, and was not watched in the game."),
    checks: &[Check::Trigger(check)],
}

const END_SCREEN_FRAMES: u32 = 46;

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let ending = trigger.ending()?;
    if !trigger.preserved || trigger.has(Action::PauseGame) || cx.limits_itself(trigger) {
        return None;
    }
    let winners = if trigger.has(Action::Victory) { trigger.runners & cx.players.humans } else { PlayerSet::EMPTY };
    let bystanders = trigger.runners & cx.players.bystanders;
    let waited = trigger.waiting_frames(bystanders.is_empty());
    if waited > 0 && waited.saturating_add(CYCLE_FRAMES) > END_SCREEN_FRAMES {
        return None;
    }
    if !winners.is_empty() {
        let hit = hit!(
            "in single player the victory screen never opens: this preserved Victory runs again on \
             every cycle and restarts the delay before it"
        );
        return Some(hit.warning_if(cx.players.computers.is_empty()));
    }
    let who = bystanders.first()?;
    let hit = hit!(
        "while its conditions hold no end screen opens: {who} can never leave the game, and so \
         repeats this preserved {} on every cycle",
        ending.name()
    );
    Some(hit.warning_if(trigger.is_personal()))
}
