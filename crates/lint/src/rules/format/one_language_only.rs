use crate::rules::prelude::*;

rule! {
    /// The scenario is filed under one language.
    ///
    /// An archive can hold a version of each file for each language. Some protectors file the real scenario under
    /// English alone. Versions of the game that ask for another language then find no scenario, or a decoy.
    name: "one-language-only",
    severity: Severity::Warning,
    stage: Stage::Full,
    help: "save the map again, which files the scenario for all languages",
    unconfirmed: Some("Players have reported it; which versions of the game are affected is not known."),
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    if !cx.map.is_filed_under_a_language() {
        return None;
    }
    Some(hit!("some language versions of the game cannot play this file: its scenario is filed under one language"))
}
