use crate::rules::prelude::*;

rule! {
    /// The name of the next mission cannot be found by the game.
    ///
    /// The game cuts the name to 31 bytes and adds no extension. A name with a folder in it is a warning.
    name: "next-scenario-name",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give the file's name with its .scx or .scm, in at most 31 bytes, and keep the maps in one folder",
    unconfirmed: Some("It is how the classic game chains maps; whether Remastered does at all, and whether folders \
        work, is not known."),
    despite_memory_writes: true,
    checks: &[Check::Action(check)],
}

const MOST_BYTES: usize = 31;

fn check(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::SetNextScenario { scenario } = action else { return None };
    let name = cx.head(scenario)?.to_ascii_lowercase();
    let fails = |cause: &str| hit!("an error comes instead of the next mission: {} {cause}", cx.quote(scenario));
    if name.len() > MOST_BYTES {
        Some(fails(&format!("has {} bytes, and the game keeps only {MOST_BYTES}", name.len())))
    } else if !name.ends_with(b".scx") && !name.ends_with(b".scm") {
        Some(fails("has no extension"))
    } else {
        name.iter()
            .any(|byte| b"\\/".contains(byte))
            .then(|| hit!("the next mission may not be found, because {} names a folder", cx.quote(scenario)).warning())
    }
}
