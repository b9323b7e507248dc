use crate::rules::prelude::*;

rule! {
    /// A Victory waits for units to be gone that a town script replaces.
    ///
    /// A computer with a town asks again for each placed defender that dies, up to three times, and trains more of its
    /// own accord. Heroes are not replaced. The player has to stop the town first.
    name: "town-replaces-target",
    severity: Severity::Note,
    stage: Stage::Save,
    help: "count deaths, use a hero type, or give the targets to a computer without a town",
    unconfirmed: Some("It follows from two reconstructions of the game's AI."),
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let (test, unit, _) = cx.wipe_out_goal(trigger, condition)?;
    let logic = cx.logic()?;
    let towns = cx.reach(test.group, trigger) & logic.town_owners;
    if towns.is_empty() || !is_fighter(unit) || unit.recipe().is_none() {
        return None;
    }
    Some(hit!("the town of {} may replace each {unit} that the player kills", names(towns)))
}
