use crate::rules::prelude::*;

rule! {
    /// A unit has to be brought to a place that it cannot walk to.
    ///
    /// No ground connects the location with any place where the human gets such a unit, and the human has neither a
    /// transport nor the means to build one.
    name: "goal-out-of-reach",
    severity: Severity::Warning,
    stage: Stage::Full,
    help: "move the location to ground that is connected, or give the player a \
        transport",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.min > 0)?;
    let (Quantity::Units(unit, Some(location)), logic) = (test.quantity, cx.logic()?) else { return None };
    let owners = cx.reach(test.group, trigger);
    if !(unit.walks() || matches!(unit, UnitType::MEN | UnitType::ANY_UNIT)) || !(owners - cx.players.humans).is_empty()
    {
        return None;
    }
    let goal = cx.areas(unit, cx.fixed_bounds(location)?)?;
    let homes = logic.holdings(cx).home_areas(cx, unit, owners)?;
    (!homes.is_empty() && !goal.iter().any(|area| homes.contains(area))).then(|| {
        hit!(
            "the player cannot bring {unit} to {}: no ground leads there, and there is no transport",
            cx.place(location)
        )
    })
}
