use crate::rules::prelude::*;

rule! {
    /// A start location belongs to one of Players 9 to 12.
    ///
    /// The classic game has room for eight, and writes any other over unrelated memory. It is a warning unless the
    /// target is `classic`.
    name: "start-beyond-player-8",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "remove that start location",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let start =
        units.iter().find(|unit| unit.kind() == UnitType::START_LOCATION && (8..12).contains(&unit.owner().index()))?;
    Some(hit!("the classic game may crash on the start location of {}", start.owner()).warning_if(!cx.is_for_classic()))
}
