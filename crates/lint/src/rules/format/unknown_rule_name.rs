use crate::rules::prelude::*;

rule! {
    /// A comment silences a rule that does not exist.
    ///
    /// A Comment that starts with `lint: allow` lists rules by name. A misspelt name silences nothing.
    name: "unknown-rule-name",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "correct the name; the reference lists them under the topic `rules`",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Record(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let error = crate::silence::directives(cx.scenario, trigger.record).find_map(|directive| directive.unknown)?;
    Some(hit!("this comment silences nothing: {error}"))
}
