use star_edit_terrain::Object;

use crate::ground::describe_misfit;
use crate::rules::prelude::*;

rule! {
    /// A unit or a location is on ground that does not suit it.
    ///
    /// The game removes a ground unit that touches unwalkable terrain as the map loads. Buildings and flyers stay
    /// wherever they are put. An edit that places something is told more: that a building stands where nobody could
    /// build it, that units overlap, or that ground units cannot use a location.
    name: "unsuitable-ground",
    severity: Severity::Warning,
    stage: Stage::Full,
    help: "move the unit onto open ground",
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let is_deleted = |unit: &&PlacedUnit| {
        unit.kind().walks() && cx.terrain().supports(unit.kind(), unit.position()) == Err(Misfit::Unwalkable)
    };
    let (first, rest) = first_and_rest(units.iter().filter(is_deleted))?;
    let fate = describe_misfit(cx.terrain(), &Object::from(first), Misfit::Unwalkable)?;
    Some(hit!("{fate}{rest}"))
}
