use crate::rules::prelude::*;

rule! {
    /// A human has no start location.
    ///
    /// The mission opens with the camera in the top left corner, and editors take the slot for unused when they next
    /// save the map.
    name: "no-start-location",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "place a start location for the player",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    let lacking = cx.players.humans - cx.scenario.start_locations().map(|(player, _)| player).collect();
    (!lacking.is_empty()).then(|| {
        hit!("the game opens on the map's top left corner for {}, for want of a start location", names(lacking))
    })
}
