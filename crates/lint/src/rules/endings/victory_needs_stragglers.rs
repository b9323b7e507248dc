use crate::rules::prelude::*;

rule! {
    /// A Victory waits for units that are hard to find or cannot be killed.
    ///
    /// Men and Any unit include Spider Mines and critters, and every class includes its invincible members. The player
    /// razes the base and then searches the map for the last one.
    name: "victory-needs-stragglers",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "count Buildings or particular unit types, or give those units to another player",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let (test, class, human) = cx.wipe_out_goal(trigger, condition)?;
    let (logic, enemies) = (cx.logic()?, cx.players.members(test.group, human).without(human));
    let holdings = logic.holdings(cx);
    let is_straggler = |&unit: &UnitType| {
        let hides = class.is_class() && (unit == UnitType::VULTURE_SPIDER_MINE || unit.is_critter());
        let stays_invincible =
            holdings.invincible(unit).meets(enemies) && !logic.can_remove(unit, enemies) && !logic.lifts_invincibility;
        unit.counts_as(class) && ((hides && holdings.given(unit).meets(enemies)) || stays_invincible)
    };
    let unit = UnitType::types().find(is_straggler)?;
    let kind = if holdings.invincible(unit).meets(enemies) { "invincible" } else { "last" };
    Some(hit!("the player cannot win until the enemy's {kind} {unit} is gone, since it counts as {class}"))
}
