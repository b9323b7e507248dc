use crate::rules::prelude::*;

rule! {
    /// A computer's wave is never told to attack.
    ///
    /// Created units stand where they appear. The rule reports fighters that are created on a timer or again and again,
    /// for a computer that gets no Order for them and runs no AI script.
    name: "idle-wave",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "add an Order action that sends them from this location to attack the target",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let made = action.creation().filter(|made| is_fighter(made.unit))?;
    let is_timed = trigger
        .tests
        .iter()
        .any(|test| test.quantity == Quantity::Countdown || (test.quantity == Quantity::Elapsed && test.min > 0));
    let (logic, owners) = (cx.logic()?, cx.reach(made.player, trigger));
    let is_directed = logic.scripted.meets(owners) || logic.can_move(made.unit, owners) || trigger.removes(made.unit);
    ((is_timed || (trigger.preserved && trigger.tests.iter().all(|test| test.units().is_none())))
        && !owners.is_empty()
        && (owners - cx.players.computers).is_empty()
        && !is_directed)
        .then(|| {
            hit!("the {} wave stands still at {}: nothing orders it to attack", made.unit, cx.place(made.location))
        })
}
