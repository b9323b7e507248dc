use crate::rules::prelude::*;

rule! {
    /// A trigger waits for a death that is never counted.
    ///
    /// Only death by damage counts as a death or a kill; Kill Unit and Remove Unit add nothing. The rule reports a
    /// count that no trigger sets, of a unit that the player can never have. It is a warning if the player has such
    /// units but they are invincible and a trigger kills them, and in a map for several humans.
    name: "deaths-never-counted",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "test Command with At most 0, or set a switch where the unit is killed; check the player and the unit \
        type",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let (test, logic) = (Test::of(condition).filter(|test| test.min > 0)?, cx.logic()?);
    let named = cx.reach(test.group, trigger);
    let (unit, victims, whose) = match test.quantity {
        Quantity::Deaths(unit) if !logic.can_raise(test.quantity, named) => (unit, named, test.group),
        Quantity::Kills(unit) => (unit, cx.players.everyone, Group::ALL_PLAYERS),
        _ => return None,
    };
    if !unit.is_type() || test.group == Group::NONE {
        return None;
    }
    let holdings = logic.holdings(cx);
    if !holdings.possible(unit).meets(victims) {
        let cause =
            if whose == Group::ALL_PLAYERS { "nobody ever has".to_owned() } else { format!("{whose} never has") };
        return Some(
            hit!("this never fires: {cause} a {unit}, and no trigger sets that count")
                .warning_if(cx.players.humans.len() > 1),
        );
    }
    let is_immortal =
        unit.is(UnitTraits::INVINCIBLE) || (!holdings.mortal(unit).meets(victims) && !logic.lifts_invincibility);
    (is_immortal && logic.can_remove(unit, victims))
        .then(|| hit!("this never fires: only a trigger can destroy the {unit}, and that counts as no death").warning())
}
