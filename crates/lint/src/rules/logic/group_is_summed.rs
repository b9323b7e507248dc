use crate::rules::prelude::*;

rule! {
    /// A condition on a group tests the sum, where each member seems to be meant.
    ///
    /// Accumulate for a force holds when its members have the amount between them. The trigger then charges a player
    /// who may have nothing.
    name: "group-is-summed",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "test Current Player, or add one condition for each player",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let Condition::Accumulate { player: group, comparator: Comparison::AT_LEAST, amount: price @ 1.., .. } = condition
    else {
        return None;
    };
    let members = cx.players.members(group, trigger.runners.first()?) & cx.players.active;
    let charges = |action: &Action| match *action {
        Action::SetResources { modifier: Modifier::SUBTRACT, amount, .. } => amount == price,
        _ => false,
    };
    (members.len() > 1 && trigger.actions.iter().any(charges)).then(|| {
        hit!(
            "a player who cannot pay {price} still gets this, because the resources of {} are added up",
            names(members)
        )
    })
}
