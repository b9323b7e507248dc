use crate::rules::prelude::*;

rule! {
    /// Units are looked for in a location whose edges are swapped.
    ///
    /// Its right edge lies left of its left edge, or its bottom above its top. Bring finds nothing there.
    name: "inverted-location",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "resize the location so that left is less than right and top less than bottom",
    unconfirmed: Some("Map makers report that such a location finds a unit that covers all of it."),
    checks: &[Check::Condition(condition), Check::Action(action), Check::Location(check)],
}

fn condition(cx: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    condition.locations().find_map(|location| check(cx, location))
}

fn action(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    check(cx, action.search()?.1)
}

fn check(cx: &Context, id: LocationId) -> Option<Hit> {
    cx.scenario
        .location(id)?
        .bounds()
        .is_inverted()
        .then(|| hit!("units that walk into {} are not found, because its edges are swapped", cx.place(id)))
}
