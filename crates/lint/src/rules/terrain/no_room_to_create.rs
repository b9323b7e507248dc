use crate::rules::prelude::*;

rule! {
    /// The ground has no room for a created or moved unit.
    ///
    /// A ground unit is put on the nearest free spot within about 128 pixels of the location's centre. A building has
    /// to fit exactly there. Otherwise the game goes on without it.
    name: "no-room-to-create",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "move the location onto open ground",
    checks: &[Check::Action(check)],
}

const SEARCH_REACH: i32 = 128;

fn check(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let (unit, location, outcome) = match (action, action.creation()) {
        (_, Some(made)) if made.unit.is(UnitTraits::CREATABLE) => (made.unit, made.location, "appears at"),
        (Action::MoveUnit { unit, destination, .. }, _) if unit.walks() => (unit, destination, "is moved to"),
        _ => return None,
    };
    if !unit.walks() && !unit.is(UnitTraits::BUILDING) {
        return None;
    }
    let center = cx.fixed_bounds(location)?.center();
    let lacks_room = if unit.walks() {
        let reach = Rect::centered(center, 2 * SEARCH_REACH, 2 * SEARCH_REACH);
        cx.terrain().supports(unit, center).is_err() && cx.areas(unit, reach)?.is_empty()
    } else {
        matches!(
            cx.terrain().supports(unit, unit.snap_to_grid(center)),
            Err(Misfit::Unwalkable | Misfit::Unbuildable | Misfit::OffMap)
        )
    };
    lacks_room.then(|| {
        hit!(
            "no {unit} {outcome} {}, because the ground at its centre ({}) does not take one",
            cx.place(location),
            at(center)
        )
    })
}
