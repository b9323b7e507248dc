use crate::rules::prelude::*;

rule! {
    /// Units are created for a player who is not in the game.
    ///
    /// An empty force gets no units. Those of an inactive slot have nobody to command them.
    name: "create-for-absent-player",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "make that slot a computer, or create the units for another player",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Creation { player, unit, .. } = action.creation()?;
    let is_absent =
        !is_relative(player) && !is_beyond_slots(player) && !cx.reach(player, trigger).meets(cx.players.active);
    (is_absent && !trigger.removes(unit))
        .then(|| hit!("no working {unit} appears, because nobody is in the game as {player}"))
}
