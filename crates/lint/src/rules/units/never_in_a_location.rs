use crate::rules::prelude::*;

rule! {
    /// A Map Revealer or Scanner Sweep is looked for in a location.
    ///
    /// The game never finds these two by position, so the condition sees none and the action reaches none.
    name: "never-in-a-location",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "use Command, Remove Unit or Kill Unit, which need no location",
    finds_dead_entries: true,
    checks: &[Check::Condition(condition), Check::Action(action)],
}

fn condition(_: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    let Condition::Bring { unit, .. } = condition else { return None };
    check(condition.name(), unit).map(Hit::explains_dead_trigger)
}

fn action(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    check(action.name(), action.search()?.0)
}

fn check(entry: &str, unit: UnitType) -> Option<Hit> {
    if unit.is_locatable() {
        return None;
    }
    Some(hit!("this {entry} never finds a {unit}, which is in no location"))
}
