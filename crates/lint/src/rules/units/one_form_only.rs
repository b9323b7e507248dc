use crate::rules::prelude::*;

rule! {
    /// A unit that changes its form is taken for lost.
    ///
    /// A tank in siege mode is another type than one on the move, and so are Hatchery, Lair and Hive. A condition that
    /// waits for one form to be gone holds as soon as the unit changes.
    name: "one-form-only",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "add the same condition for each of the other forms",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.max == 0)?;
    let (unit, place) = test.units().filter(|&(_, place)| place.is_none() || trigger.ending().is_some())?;
    let is_tested = |form| trigger.tests.iter().any(|other| other.quantity == Quantity::Units(form, place));
    let missed = unit.later_forms().iter().find(|&&form| !is_tested(form))?;
    // Only a computer with an AI script morphs its buildings.
    let owners = cx.reach(test.group, trigger);
    let can_change = !unit.is(UnitTraits::BUILDING)
        || owners.meets(cx.players.humans)
        || cx.logic().is_none_or(|logic| logic.scripted.meets(owners));
    can_change.then(|| hit!("this also holds when the {unit} merely turns into {missed}"))
}
