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
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition)
        .filter(|test| test.min > 0 && matches!(test.quantity, Quantity::Units(UnitType::ANY_UNIT, _)))?;
    let (holdings, owners) = (cx.logic()?.holdings(cx), cx.reach(test.group, trigger));
    if holdings.possible(UnitType::ANY_UNIT).meets(owners) {
        return None;
    }
    let unit = UnitType::types().find(|&unit| holdings.given(unit).meets(owners))?;
    Some(hit!("this never fires: {} has only things like {unit}, which Any unit does not count", test.group))
}
