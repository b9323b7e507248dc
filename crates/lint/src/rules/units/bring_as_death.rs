use crate::rules::prelude::*;

rule! {
    /// Boarding a transport counts as dying.
    ///
    /// Bring with At most does not see passengers. Used on the whole map to ask whether a hero is dead, it also holds
    /// while the hero sits in a Dropship or Bunker.
    name: "bring-as-death",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "use Command with At most 0, which counts passengers",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let Condition::Bring { player, unit, location, comparator: Comparison::AT_MOST, amount: 0 } = condition else {
        return None;
    };
    let is_whole_map = location == LocationId::ANYWHERE
        || cx.scenario.location(location).is_some_and(|location| location.bounds() == cx.scenario.bounds());
    (is_whole_map && unit.walks() && trigger.has(Action::Defeat) && cx.reach(player, trigger).meets(cx.players.humans))
        .then(|| hit!("the player loses when the {unit} enters a transport or bunker"))
}
