use crate::rules::prelude::*;

rule! {
    /// A Brood War script is used in a map of the original game.
    ///
    /// Such a map can be played without the expansion, which then lacks the script and the units that it builds.
    name: "script-needs-expansion",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "raise the map's version to Brood War, or use the script without \"Expansion\" in its name",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let facts = action.script()?.0.facts().filter(|facts| facts.expansion && !cx.scenario.version().is_expansion())?;
    let hit =
        hit!("the computer may do nothing: \"{}\" needs Brood War, and this map is for the original game", facts.name);
    Some(hit.warning_if(cx.scenario.version() != Version::ORIGINAL))
}
