use crate::rules::prelude::*;

rule! {
    /// The conditions of a trigger cannot hold together.
    ///
    /// All conditions must hold at the same moment. There is no "or".
    name: "contradictory-conditions",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "for either-or, write one trigger for each case",
    finds_dead_entries: true,
    checks: &[Check::Trigger(check)],
}

fn check(_: &Context, trigger: &Trigger) -> Option<Hit> {
    // A passenger is "at least 1" and "at most 0" at once, which maps use to detect one.
    let may_ride =
        |test: &Test| matches!(test.quantity, Quantity::Units(unit, Some(_)) if !unit.is(UnitTraits::BUILDING));
    let is_impossible = |test: &&Test| !may_ride(test) && trigger.tests.iter().any(|other| test.excludes(other));
    let test = trigger.tests.iter().find(is_impossible)?;
    let condition = trigger.conditions.iter().find(|&&condition| Test::of(condition) == Some(*test))?;
    Some(
        hit!("this never fires: two of its {} conditions rule each other out", condition.name())
            .explains_dead_trigger(),
    )
}
