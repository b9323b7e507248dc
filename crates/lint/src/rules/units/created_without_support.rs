use crate::rules::prelude::*;

rule! {
    /// A Protoss building is created without power, or a Zerg building without creep.
    ///
    /// By one account the game tests a created building as it tests one that a worker builds, so that it does not
    /// appear. A Protoss building that does appear has no power. Several much-played maps create Zerg buildings on bare
    /// ground, so those are only noted. The rule counts the Pylons and the sources of creep that are placed or created,
    /// and not those that a player may build.
    name: "created-without-support",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "place or create a Pylon, or a Hatchery or colony, nearby first; or place the building and give it away later",
    unconfirmed: Some("It follows from one reconstruction of the game's code, whose triggers are incomplete."),
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let made = action.creation().filter(|made| made.unit.needs_power() || made.unit.needs_creep())?;
    let spot = made.unit.snap_to_grid(cx.fixed_bounds(made.location)?.center());
    let support = cx.support()?;
    let place = || cx.place(made.location);
    if made.unit.needs_power() {
        if support.has_power(cx.reach(made.player, trigger), spot) {
            return None;
        }
        return Some(hit!(
            "the {} is missing or does nothing, because no Pylon of its owner reaches {}",
            made.unit,
            place()
        ));
    }
    if support.has_creep(spot) || cx.terrain().tile_at(spot).is_some_and(|tile| tile.is_creep()) {
        return None;
    }
    Some(hit!("the {} may not appear, because no creep spreads to {}", made.unit, place()).note())
}
