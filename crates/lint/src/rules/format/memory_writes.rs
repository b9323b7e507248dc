use crate::rules::prelude::*;

rule! {
    /// The map changes the game's memory, so most rules cannot judge it.
    ///
    /// An EUD trigger can move a location, set a switch, change who runs a trigger or rewrite other triggers, all
    /// unseen. On such a map only the rules that do not depend on these are applied.
    name: "memory-writes",
    severity: Severity::Note,
    stage: Stage::Save,
    help: "test the map in the game; to lint the rest, disable the triggers that write memory",
    despite_memory_writes: true,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    cx.writes_memory().then(|| {
        hit!(
            "the map writes to the game's memory (EUD), so the rules about its logic, units \
     and terrain were not applied"
        )
    })
}
