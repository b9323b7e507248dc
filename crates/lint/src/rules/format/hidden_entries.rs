use crate::rules::prelude::*;

rule! {
    /// Entries stand behind an empty slot, where the game does not look.
    ///
    /// A list of conditions or actions ends at its first empty slot. Protected maps keep junk there, so only a
    /// well-formed entry right behind the gap is reported.
    name: "hidden-entries",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "remove the empty entry",
    checks: &[Check::Trigger(check)],
}

fn check(_: &Context, trigger: &Trigger) -> Option<Hit> {
    let record = trigger.record;
    let condition = first_behind::<Condition>(&record.conditions, record.listed_conditions().len());
    let hidden = condition
        .map(|name| (name, "tested"))
        .or_else(|| Some((first_behind::<Action>(&record.actions, record.listed_actions().len())?, "run")));
    hidden.map(|(name, done)| hit!("the {name} is never {done}, because an empty slot ends the list before it"))
}

fn first_behind<T: Statement>(slots: &[T::Record], listed: usize) -> Option<&'static str> {
    let slot = slots.get(listed + 1).filter(|slot| slot.as_bytes().iter().any(|&byte| byte != 0))?;
    let entry = Entry::<T>::from_record(slot);
    Some(entry.kind.row().filter(|_| !entry.disabled)?.editor_name())
}
