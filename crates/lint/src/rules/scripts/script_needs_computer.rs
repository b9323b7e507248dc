use crate::rules::prelude::*;

rule! {
    /// An AI script runs for a player on whom it has no effect.
    ///
    /// A script acts on the player who runs the trigger, and all but a few need that to be a computer.
    name: "script-needs-computer",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "move the action to a trigger that the computer owns",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let facts = action.script()?.0.facts()?;
    (!trigger.runners.iter().any(|runner| facts.runs_for.includes(cx.scenario.slot_type(runner)))).then(|| {
        hit!(
            "the script \"{}\" does nothing: it needs a computer, and runs only for {}",
            facts.name,
            names(trigger.runners)
        )
    })
}
