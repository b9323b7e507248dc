use crate::rules::prelude::*;

rule! {
    /// A start of a melee map has no minerals.
    ///
    /// No mineral field lies within 12 tiles of the start location, so whoever draws it cannot build an economy.
    name: "start-without-minerals",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "place a resource line beside the start",
    despite_memory_writes: true,
    only_for: Some(MapKind::Melee),
    checks: &[Check::Players(check)],
}

const MINING_REACH: i32 = 12 * 32;

fn check(cx: &Context) -> Option<Hit> {
    let has_minerals = |start: Point| {
        let mut fields =
            cx.scenario.units().iter().filter(|unit| unit.kind().is_mineral_field()).map(PlacedUnit::position);
        fields.any(|field| (field.x - start.x).abs().max((field.y - start.y).abs()) <= MINING_REACH)
    };
    let barren = cx.scenario.start_locations().filter(|&(_, start)| !has_minerals(start)).map(|(player, _)| player);
    let barren = barren.collect::<PlayerSet>() & (cx.players.humans | cx.players.computers);
    (!barren.is_empty()).then(|| hit!("there is nothing to mine at the start of {}", names(barren)))
}
