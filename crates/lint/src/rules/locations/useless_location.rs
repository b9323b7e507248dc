use crate::rules::prelude::*;

rule! {
    /// No unit can ever be in a location.
    ///
    /// The location lies off the map, or it excludes all six elevations. One with no area finds only a unit that stands
    /// right on it, which is a warning.
    name: "useless-location",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "move or resize the location, or allow its elevations",
    finds_dead_entries: true,
    checks: &[Check::Condition(condition), Check::Action(action), Check::Location(edited)],
}

fn condition(cx: &Context, _: &Trigger, condition: Condition) -> Option<Hit> {
    condition.locations().find_map(|location| searched(cx, location)).map(Hit::explains_dead_trigger)
}

fn action(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let found = action.search().and_then(|(_, location)| searched(cx, location));
    found.or_else(|| action.locations().find_map(|location| off_map(cx, location)))
}

fn edited(cx: &Context, location: LocationId) -> Option<Hit> {
    searched(cx, location).map(Hit::warning)
}

fn off_map(cx: &Context, id: LocationId) -> Option<Hit> {
    let (bounds, map) = (cx.scenario.location(id)?.bounds(), cx.scenario.bounds());
    let is_outside = bounds.left.min(bounds.right) > map.right
        || bounds.top.min(bounds.bottom) > map.bottom
        || bounds.left.max(bounds.right) < 0
        || bounds.top.max(bounds.bottom) < 0;
    (is_outside && !cx.is_moved(id)).then(|| hit!("nothing can happen in {}, which lies off the map", cx.place(id)))
}

fn searched(cx: &Context, id: LocationId) -> Option<Hit> {
    let location = cx.scenario.location(id)?;
    if location.elevations().is_empty() {
        return Some(hit!("no unit is ever found in {}, which excludes every elevation", cx.place(id)));
    }
    let is_flat = location.bounds().width() == 0 || location.bounds().height() == 0;
    off_map(cx, id).or_else(|| {
        (is_flat && !cx.is_moved(id))
            .then(|| hit!("{} has no area, so a unit is found only if it stands right on it", cx.place(id)).warning())
    })
}
