use crate::rules::prelude::*;

rule! {
    /// A player whose race is User Select loses the placed units.
    ///
    /// The game gives such a player a town hall and four workers instead, and keeps only neutral things like resources.
    name: "user-select-drops-units",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give the player a fixed race",
    despite_memory_writes: true,
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let choosers =
        (cx.players.humans | cx.players.computers).filter(|player| cx.scenario.race(player) == Race::USER_SELECT);
    let (count, owners) = tally(units, |unit| choosers.contains(unit.owner()) && !unit.kind().is(UnitTraits::NEUTRAL))?;
    Some(hit!(
        "{} of {} will be missing, and a melee start appears instead, because the race is User Select",
        counted(count, "placed unit"),
        names(owners)
    ))
}
