use crate::rules::prelude::*;

rule! {
    /// A Terran building is left with so little life that it burns down.
    ///
    /// At a third of its life or less, a Terran building loses about 2 hit points a second until it is repaired or
    /// destroyed. It is a warning if a condition counts that type of building, which then comes true unaided, and
    /// otherwise a note.
    name: "burning-building",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "give it 34 percent of its life or more",
    checks: &[Check::Units(placed), Check::Action(action)],
}

fn placed(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let mut burning: Vec<&PlacedUnit> = units.iter().filter(|unit| burns(unit.kind(), &unit.properties)).collect();
    let types: UnitSet = burning.iter().map(|unit| unit.kind()).collect();
    let logic = cx.logic()?;
    let counted: UnitSet = types.iter().filter(|&unit| logic.is_counted(unit)).collect();
    burning.sort_by_key(|unit| !counted.contains(unit.kind()));
    let (first, rest) = first_and_rest(burning.into_iter())?;
    let hit = hit!(
        "the {} at {} burns down by itself, because it starts with {}% of its life{rest}",
        first.kind(),
        at(first.position()),
        first.properties.hit_points
    );
    Some(hit.note_if(counted.is_empty()))
}

fn action(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let unit = match action {
        // A trigger that keeps setting the life also keeps the building standing.
        Action::ModifyUnitHitPoints { unit, percent, .. } if !trigger.preserved => {
            Some(unit).filter(|unit| u8::try_from(percent).is_ok_and(|percent| unit.burns_at(percent)))?
        }
        Action::CreateUnitWithProperties { unit, properties, .. } => {
            let slot = usize::try_from(properties).ok()?.checked_sub(1)?;
            Some(unit).filter(|&unit| cx.scenario.unit_properties().get(slot).is_some_and(|slot| burns(unit, slot)))?
        }
        _ => return None,
    };
    let hit = hit!("the {unit} burns down by itself, because this leaves it a third of its life or less");
    Some(hit.note_if(!cx.logic()?.is_counted(unit)))
}

fn burns(unit: UnitType, properties: &UnitProperties) -> bool {
    properties.active_fields().contains(UnitFields::HIT_POINTS) && unit.burns_at(properties.hit_points)
}
