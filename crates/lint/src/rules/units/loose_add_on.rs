use crate::rules::prelude::*;

rule! {
    /// A placed add-on is not attached to a building.
    ///
    /// An add-on works only in its spot beside a building of the right type and the same owner: 3 tiles to the right
    /// of the building's centre and half a tile down. Invincible ones are taken for scenery, and one whose owner has no
    /// such building at all is only noted.
    name: "loose-add-on",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "move it to the spot beside its building",
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let add_ons: Vec<&PlacedUnit> = units.iter().filter(|unit| unit.kind().add_on_parent().is_some()).collect();
    let types: UnitSet = add_ons.iter().map(|unit| unit.kind()).collect();
    let mut docks = BTreeSet::new();
    for add_on in types.iter() {
        for parent in units.iter().filter(|unit| add_on.add_on_parent() == Some(unit.kind())) {
            docks.insert((add_on, parent.owner(), add_on.add_on_position(parent.position())));
        }
    }
    let is_loose = |unit: &&PlacedUnit| {
        cx.players.active.contains(unit.owner())
            && !is_invincible(unit)
            && !docks.contains(&(unit.kind(), unit.owner(), Some(unit.position())))
    };
    let (first, rest) = first_and_rest(add_ons.into_iter().filter(is_loose))?;
    let parent = first.kind().add_on_parent()?;
    let has_parent = units.iter().any(|unit| unit.kind() == parent && unit.owner() == first.owner());
    let hit = hit!(
        "the {} at {} does nothing, because it is attached to no {parent}{rest}",
        first.kind(),
        at(first.position())
    );
    Some(hit.note_if(!has_parent))
}
