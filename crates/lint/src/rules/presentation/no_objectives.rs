use crate::rules::prelude::*;

rule! {
    /// The player is never told what to do.
    ///
    /// The objectives in the game's menu come from the briefing or from Set Mission Objectives, and this map has
    /// neither.
    name: "no-objectives",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "give objectives in the briefing, or run Set Mission Objectives for the human",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    Vec::from_iter(
        cx.objectives(logic).next().is_none().then(|| hit!("the mission objectives in the game's menu are empty")),
    )
}
