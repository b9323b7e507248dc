use crate::rules::prelude::*;

rule! {
    /// A trigger cannot fire, whatever the players do.
    ///
    /// The simulator follows what can ever exist or be set, and one of the trigger's conditions is beyond it: a unit
    /// that the player never gets, a count that is never reached. It is an error if that leaves no way to win, and
    /// otherwise a warning. The first 20 are reported.
    name: "never-fires",
    severity: Severity::Error,
    stage: Stage::Full,
    help: "check the player, unit and amount of that condition, or add the trigger or unit that it waits for",
    yields_to: &[
        "any-unit-misses-it", "contradictory-conditions", "deaths-never-counted", "missing-location",
        "never-in-a-location", "no-victory", "opponents-never-leave", "switch-never-set", "useless-location",
    ],
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let simulated = cx.simulated(logic);
    let describe = |(index, reason): &(usize, String)| {
        let trigger = logic.trigger(*index)?;
        let is_fatal = simulated.is_hopeless && trigger.has(Action::Victory) && cx.is_for_humans(trigger);
        let outcome =
            if is_fatal { "the mission cannot be won, because this Victory never fires" } else { "this never fires" };
        Some(hit!("{outcome}. {}", one_line(reason)).warning_if(!is_fatal).at(trigger))
    };
    simulated.dead.iter().filter_map(describe).collect()
}
