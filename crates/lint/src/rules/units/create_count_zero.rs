use crate::rules::prelude::*;

rule! {
    /// Create Unit has a count of 0.
    ///
    /// In other actions 0 means all. Here it makes exactly one unit. Triggers from the game's first editor, which had
    /// no count, are left alone.
    name: "create-count-zero",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "give an amount from 1 to 255, and use several actions for more",
    despite_memory_writes: true,
    checks: &[Check::Action(check)],
}

fn check(_: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let made = action.creation().filter(|made| made.amount == 0 && !trigger.creates_the_old_way())?;
    Some(hit!("a single {} appears: when creating units, an amount of 0 means neither all nor none", made.unit))
}
