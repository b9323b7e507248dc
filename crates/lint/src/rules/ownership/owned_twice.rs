use crate::rules::prelude::*;

rule! {
    /// A player runs the trigger twice.
    ///
    /// A player gets one copy for each owner that stands for them, so naming both Player 1 and Player 1's force doubles
    /// everything.
    name: "owned-twice",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "keep only one of the owners that overlap",
    despite_memory_writes: true,
    checks: &[Check::Trigger(check)],
}

fn check(_: &Context, trigger: &Trigger) -> Option<Hit> {
    (!trigger.doubled.is_empty() && !trigger.is_label()).then(|| {
        hit!(
            "everything here happens more than once for {}, because the owners {} overlap",
            names(trigger.doubled),
            list(&trigger.owners)
        )
    })
}
