use crate::rules::prelude::*;

rule! {
    /// A town script is started again and again, or by several computers at one place.
    ///
    /// Each run starts another copy of the script. Several computers that share the trigger all take the location for
    /// their own base.
    name: "town-started-twice",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "start each town once, in a trigger that is not preserved and that only its computer owns",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let (script, location) = action.town()?;
    let computers = trigger.runners & cx.players.computers;
    if computers.len() > 1 && !trigger.is_personal() {
        return Some(hit!("{} all try to run a town at {}", names(computers), cx.place(location)));
    }
    (!computers.is_empty() && trigger.preserved && cx.stays_true(trigger) != Repetition::No)
        .then(|| hit!("copies of \"{script}\" pile up, because this preserved trigger starts it again and again"))
}
