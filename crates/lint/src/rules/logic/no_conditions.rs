use crate::rules::prelude::*;

rule! {
    /// A trigger has no condition that counts, and fires at once.
    ///
    /// The game passes over a disabled condition, so disabling the last one does not switch the trigger off. An empty
    /// list works like Always, and is only noted.
    name: "no-conditions",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "disable the whole trigger instead, or add Always if it should fire at once",
    checks: &[Check::Trigger(check)],
}

fn check(_: &Context, trigger: &Trigger) -> Option<Hit> {
    if !trigger.conditions.is_empty() || trigger.is_label() || trigger.is_hyper {
        return None;
    }
    Some(match trigger.record.listed_conditions() {
        [] => hit!("this fires as the game starts, because it has no conditions").note(),
        _ => hit!("this fires as the game starts, because all of its conditions are disabled"),
    })
}
