use crate::rules::prelude::*;

rule! {
    /// A placed unit touches ground that it cannot stand on.
    ///
    /// The game removes such a unit as the map loads. Buildings and flyers stay wherever they are put.
    /// sc_edit_units gives the same warning as it places a unit.
    name: "unsuitable-ground",
    severity: Severity::Warning,
    stage: Stage::Full,
    help: "move the unit onto open ground with sc_edit_units",
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let is_removed = |unit: &&PlacedUnit| {
        walks(unit.kind()) && cx.terrain().supports(unit.kind(), unit.position()) == Err(Misfit::Unwalkable)
    };
    let mut removed = units.iter().filter(is_removed);
    let first = removed.next()?;
    let others = match removed.count() {
        0 => String::new(),
        count => format!(", and so will {}", counted(count, "other unit")),
    };
    Some(hit!("the {} at {} touches unwalkable ground and will be missing{others}", first.kind(), at(first.position())))
}
