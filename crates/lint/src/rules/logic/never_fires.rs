use crate::rules::prelude::*;

rule! {
    /// A trigger cannot fire, whatever the players do.
    ///
    /// The simulator follows what can ever exist or be set, and one of the trigger's conditions is beyond it: a unit
    /// that the player never gets, a count that is never reached. It is an error if that leaves no way to win, and
    /// otherwise a warning. The first 20 are reported, unless a more exact rule says why.
    name: "never-fires",
    severity: Severity::Error,
    stage: Stage::Full,
    help: "check the player, unit and amount of that condition, or add the trigger or unit that it waits for",
    checks: &[Check::Map(check)],
}

/// A reason takes a search through the triggers, so only this many are asked for.
const MOST_REASONS: usize = 20;

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let Some(proof) = cx.proof() else { return Vec::new() };
    let wins = |trigger: &Trigger| trigger.has(Action::Victory) && cx.is_for_humans(trigger);
    let is_hopeless = !logic.running().any(|trigger| wins(trigger) && proof.may_run(trigger.index));
    let mut dead: Vec<&Trigger> =
        logic.running().filter(|trigger| !trigger.is_label() && !proof.may_run(trigger.index)).collect();
    dead.sort_by_key(|trigger| !wins(trigger));
    let describe = |trigger: &Trigger| {
        let reason = one_line(&proof.why_never(trigger.index)?);
        let hit = if is_hopeless && wins(trigger) {
            hit!("the mission cannot be won, because this Victory never fires. {reason}")
        } else {
            hit!("this never fires. {reason}").warning()
        };
        Some(hit.at(trigger))
    };
    dead.into_iter().take(MOST_REASONS).filter_map(describe).collect()
}
