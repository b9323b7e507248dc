use crate::rules::prelude::*;

rule! {
    /// Nobody can play the map.
    ///
    /// One of Players 1 to 8 has to be a Human slot.
    name: "no-human",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "make a slot a human",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    cx.players.humans.is_empty().then(|| hit!("the game does not start: no slot is open for a human"))
}
