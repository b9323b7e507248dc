use crate::rules::prelude::*;

rule! {
    /// A placed refinery stands on a geyser that is still there.
    ///
    /// In play the geyser turns into the refinery, but placed ones are not merged. A worker that is sent there may be
    /// sent to the geyser and get no gas, a second refinery can be built on the spot, and a destroyed one leaves two
    /// geysers.
    name: "refinery-on-geyser",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "remove the geyser, and give its gas to the refinery",
    unconfirmed: Some("Which of the two takes a click follows from reconstructions of the game's code."),
    despite_memory_writes: true,
    checks: &[Check::Units(check)],
}

fn check(_: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let geysers: BTreeSet<Point> =
        units.iter().filter(|unit| unit.kind() == UnitType::VESPENE_GEYSER).map(PlacedUnit::position).collect();
    let stacked = units.iter().filter(|unit| unit.kind().is_refinery() && geysers.contains(&unit.position()));
    let (first, rest) = first_and_rest(stacked)?;
    Some(hit!(
        "workers may get no gas from the {} at {}, because a geyser is still under it{rest}",
        first.kind(),
        at(first.position())
    ))
}
