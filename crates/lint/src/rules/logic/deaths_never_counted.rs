use crate::rules::prelude::*;

rule! {
    /// A trigger waits for a death that is never counted.
    ///
    /// Only death by damage counts as a death or a kill; Kill Unit and Remove Unit add nothing. The rule reports a
    /// count that no trigger sets, of a unit that the player can never have. It also reports units that are
    /// invincible, and that only a trigger destroys.
    name: "deaths-never-counted",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "test Command with At most 0, or set a switch where the unit is killed; check the player and the unit \
        type",
    finds_dead_entries: true,
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.min > 0)?;
    let logic = cx.logic()?;
    let named = cx.reach(test.group, trigger);
    let (unit, victims, whose) = match test.quantity {
        Quantity::Deaths(unit) if !logic.can_raise(test.quantity, named) => (unit, named, test.group),
        Quantity::Kills(unit) => (unit, cx.players.everyone, Group::ALL_PLAYERS),
        _ => return None,
    };
    if !unit.is_type() {
        return None;
    }
    let hit = match cx.obstacle(trigger, condition, trigger.runners)? {
        Obstacle::Immortal if logic.can_remove(unit, victims) => {
            hit!("this never fires: only a trigger can destroy the {unit}, and that counts as no death")
        }
        // If the author does provide the unit, something else keeps it away, and `never-fires` tells what.
        Obstacle::Ceiling(0) if !logic.holdings(cx).likely(unit).meets(victims) => {
            let cause =
                if whose == Group::ALL_PLAYERS { "nobody ever has".to_owned() } else { format!("{whose} never has") };
            hit!("this never fires: {cause} a {unit}, and no trigger sets that count")
        }
        _ => return None,
    };
    Some(hit.explains_dead_trigger())
}
