use crate::rules::prelude::*;

rule! {
    /// A placed Protoss building is out of reach of its owner's Pylons.
    ///
    /// Without power a Photon Cannon neither fires nor detects, and a Gateway trains nothing. A Pylon's field has cut
    /// corners: it reaches under 8 tiles sideways, but under 3 for a building 4 tiles below. Other
    /// buildings often serve as scenery, and are only noted. Invincible ones are left alone.
    name: "unpowered-building",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "place a Pylon of the same owner closer to it",
    checks: &[Check::Units(check)],
}

fn check(cx: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let support = cx.support()?;
    let is_dark = |unit: &&PlacedUnit| {
        unit.kind().needs_power()
            && cx.players.active.contains(unit.owner())
            && !is_invincible(unit)
            && !support.has_power(PlayerSet::of(unit.owner()), unit.position())
    };
    let has_work = |unit: &PlacedUnit| unit.kind().is_armed() || unit.kind().is(UnitTraits::FACTORY);
    let mut dark: Vec<&PlacedUnit> = units.iter().filter(is_dark).collect();
    dark.sort_by_key(|unit| !has_work(unit));
    let (first, rest) = first_and_rest(dark.into_iter())?;
    let hit = hit!(
        "the {} at {} does nothing, because no Pylon of {} reaches it{rest}",
        first.kind(),
        at(first.position()),
        first.owner()
    );
    Some(hit.note_if(!has_work(first)))
}
