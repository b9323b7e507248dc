use crate::rules::prelude::*;

rule! {
    /// A condition or action has no location, or one that does not exist.
    ///
    /// With no location a condition is false and an action does nothing. An unused slot is a point in the map's top
    /// left corner, so that is where units appear. A slot that Move Location places is left alone.
    name: "missing-location",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "create the location, and name it in this entry",
    finds_dead_entries: true,
    checks: &[Check::Condition(condition), Check::Action(action)],
}

fn condition(cx: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    condition.locations().find_map(|location| check(cx, condition.name(), location)).map(Hit::explains_dead_trigger)
}

fn action(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    // A Transmission works with any location, and one with none has a rule of its own.
    if matches!(action, Action::Transmission { .. }) {
        return None;
    }
    let moved = if let Action::MoveLocation { moved, .. } = action { Some(moved) } else { None };
    action
        .locations()
        .filter(|&location| location == LocationId::NONE || Some(location) != moved)
        .find_map(|location| check(cx, action.name(), location))
}

fn check(cx: &Context, entry: &str, location: LocationId) -> Option<Hit> {
    if location == LocationId::NONE {
        return Some(hit!("this {entry} never works, because it has no location"));
    }
    (cx.scenario.location(location).is_none() && !cx.is_moved(location)).then(|| {
        hit!(
            "this {entry} uses location {}, which the map does not have, and so looks at the top left corner",
            location.0
        )
    })
}
