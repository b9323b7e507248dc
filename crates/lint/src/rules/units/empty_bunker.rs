use crate::rules::prelude::*;

rule! {
    /// A placed Bunker has nobody in it.
    ///
    /// A map cannot place a unit inside a Bunker. Soldiers enter when their owner runs the script Enter Closest Bunker
    /// at their location. A human, or a computer with a town script, may see to it in play, so that is only noted.
    name: "empty-bunker",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "place Marines beside it, and let their owner run the AI script Enter Closest Bunker at that location",
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    const ENTER_BUNKER: AiScript = AiScript(*b"EnBk");
    let is_bunker = |unit: &&PlacedUnit| unit.kind() == UnitType::TERRAN_BUNKER && !is_invincible(unit);
    let mut bunkers: Vec<&PlacedUnit> = units.iter().filter(is_bunker).collect();
    if bunkers.is_empty() {
        return None;
    }
    let logic = cx.logic()?;
    let mut neglectful = cx.players.humans | cx.players.computers;
    for trigger in logic.running() {
        if trigger.actions.iter().filter_map(|action| action.script()).any(|(script, _)| script == ENTER_BUNKER) {
            neglectful = neglectful - trigger.runners;
        }
    }
    let may_fill_it = |unit: &PlacedUnit| (cx.players.humans | logic.town_owners).contains(unit.owner());
    bunkers.retain(|unit| neglectful.contains(unit.owner()));
    bunkers.sort_by_key(|unit| may_fill_it(unit));
    let (first, rest) = first_and_rest(bunkers.into_iter())?;
    let hit = hit!("the Bunker of {} at {} starts empty, and does not fire{rest}", first.owner(), at(first.position()));
    Some(hit.note_if(may_fill_it(first)))
}
