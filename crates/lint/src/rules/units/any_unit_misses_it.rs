use crate::rules::prelude::*;

rule! {
    /// Any unit is expected to see a beacon, a power-up or a resource.
    ///
    /// In a condition, Any unit means Men and Buildings. The rule reports a player who never has anything else than the
    /// things that it leaves out.
    name: "any-unit-misses-it",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "name the unit's own type in the condition",
    finds_dead_entries: true,
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition)
        .filter(|test| test.min > 0 && matches!(test.quantity, Quantity::Units(UnitType::ANY_UNIT, _)))?;
    let holdings = cx.logic()?.holdings(cx);
    let owners = cx.reach(test.group, trigger);
    if holdings.given(UnitType::ANY_UNIT).meets(owners)
        || cx.obstacle(trigger, condition, trigger.runners)? != Obstacle::NoSuchUnit
    {
        return None;
    }
    let unit = UnitType::types().find(|&unit| holdings.given(unit).meets(owners))?;
    let hit = hit!("this never fires: {} has only things like {unit}, which Any unit does not count", test.group);
    Some(hit.explains_dead_trigger())
}
