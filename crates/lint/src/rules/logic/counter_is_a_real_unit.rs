use crate::rules::prelude::*;

rule! {
    /// A death counter also counts real deaths.
    ///
    /// The player can have units of the type that serves as the counter, so it jumps whenever one dies.
    name: "counter-is-a-real-unit",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "count with a type that never exists, such as Cave; a counter given by name is placed on one",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::SetDeaths { player, unit, modifier: Modifier::ADD | Modifier::SET_TO, amount: 1.. } = action else {
        return None;
    };
    let owners = cx.logic()?.holdings(cx).likely(unit) & cx.reach(player, trigger);
    (!owners.is_empty() && !unit.is(UnitTraits::INVINCIBLE) && unit.counts_as(UnitType::ANY_UNIT))
        .then(|| hit!("the counter jumps whenever {} loses a real {unit}", names(owners)))
}
