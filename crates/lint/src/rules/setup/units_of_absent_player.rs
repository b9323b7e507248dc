use crate::rules::prelude::*;

rule! {
    /// Units are placed for a player who is not in the game.
    ///
    /// The game does not create them. In a map for several humans it is a warning, since spare slots are common there.
    name: "units-of-absent-player",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "make that slot a computer, rescuable or neutral, or give the units to another player",
    despite_memory_writes: true,
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let is_absent = |player: Player| player.index() < 8 && !cx.players.active.contains(player);
    let (count, owners) = tally(units, |unit| is_absent(unit.owner()) && unit.kind() != UnitType::MAP_REVEALER)?;
    Some(
        hit!("{} will be missing, because nobody is in the game as {}", counted(count, "placed unit"), names(owners))
            .warning_if(cx.players.humans.len() > 1),
    )
}
