use crate::rules::prelude::*;

rule! {
    /// A trigger flag defeats all other players.
    ///
    /// Editors label trigger flag 0x02 "ignore Defeat and Draw". The game treats a run of such a trigger as a win
    /// without a victory screen, so everybody else loses.
    name: "defeats-everyone-else",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "clear the trigger's flag 0x02",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let has_losers = cx.players.active.len() > 1;
    (has_losers && trigger.flags.contains(TriggerFlags::SILENT_WIN))
        .then(|| hit!("as soon as this trigger runs, every player who is not running it is defeated"))
}
