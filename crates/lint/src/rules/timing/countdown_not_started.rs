use crate::rules::prelude::*;

rule! {
    /// A trigger takes the countdown for run out before it has been set.
    ///
    /// The countdown reads 0 until a trigger sets it. Players take their turns in order, so a setter that is further
    /// down the list, belongs to a later player or stands behind a Wait comes too late.
    name: "countdown-not-started",
    severity: Severity::Error,
    stage: Stage::Full,
    help: "set the countdown in an earlier trigger of the same owner, or add a condition on a switch that is set \
        along with it",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let sets_countdown = |action: &Action| matches!(action, Action::SetCountdownTimer { .. });
    let mut hits = BTreeMap::new();
    for start in cx.opening().iter().filter(|start| start.is_in_first_cycle()) {
        let Some(trigger) = logic.trigger(start.trigger) else { continue };
        let is_human = cx.players.humans.contains(start.player);
        if trigger.actions.iter().take_while(|action| action.delay_ms(is_human).is_none()).any(sets_countdown) {
            break;
        }
        if trigger.tests.iter().any(|test| test.quantity == Quantity::Countdown && test.max < u32::MAX) {
            let is_upkeep = trigger.preserved && trigger.ending().is_none() && trigger.gift().is_none();
            let may_be_meant = is_upkeep || trigger.actions.iter().any(sets_countdown);
            let hit =
                || hit!("this fires as the game starts, because the countdown reads 0 until it is set").at(trigger);
            hits.entry(trigger.index).or_insert_with(|| hit().warning_if(may_be_meant));
        }
    }
    hits.into_values().collect()
}
