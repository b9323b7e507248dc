use crate::rules::prelude::*;

rule! {
    /// A map for one human has no computer, so it cannot be started.
    ///
    /// The single-player menu refuses a map without a Computer slot. A rescuable or neutral slot does not count. The
    /// computer needs no units.
    name: "no-computer",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "make another slot a computer and give it a start location",
    unconfirmed: Some("It follows from a reconstruction of version 1.16.1; Remastered may differ."),
    despite_memory_writes: true,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    if cx.players.humans.len() != 1 || !cx.players.computers.is_empty() {
        return None;
    }
    Some(hit!("the game refuses to start the map in single player: no slot is a computer"))
}
