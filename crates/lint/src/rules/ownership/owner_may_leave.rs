use crate::rules::prelude::*;

rule! {
    /// The mission depends on triggers whose owner may be gone.
    ///
    /// A defeated player runs no more triggers, and neither does a human slot that nobody took. If only that player
    /// sets a switch that others wait for, the mission stalls. It is reported once for each such owner.
    name: "owner-may-leave",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "give shared triggers to a player who stays, such as a computer that has no Defeat trigger",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let optional_humans = if cx.players.humans.len() > 1 { cx.players.humans } else { PlayerSet::EMPTY };
    let mut unreported = optional_humans | (cx.players.computers & logic.defeatable);
    let mut hits = Vec::new();
    for trigger in
        logic.running().filter(|trigger| trigger.runners.len() == 1 && trigger.runners.meets(cx.players.active))
    {
        let Some(owner) = (trigger.runners & unreported).first() else { continue };
        let is_about_owner = trigger.is_personal() || trigger.tests.iter().any(|test| test.group == Group::from(owner));
        // A human who does nothing but set a switch at the start is telling the others that the slot is taken.
        let reports_in = trigger.actions.iter().filter(|action| action.changes().next().is_some()).count() == 1;
        let is_over_at_once = trigger.is_setup() && (reports_in || cx.players.computers.contains(owner));
        let awaited = trigger.actions.iter().find_map(|action| match *action {
            Action::SetSwitch { switch, state: SwitchAction::SET } => {
                let quantity = Quantity::Switch(switch);
                (logic.raised_by(quantity) == trigger.runners && !logic.read_by(quantity).without(owner).is_empty())
                    .then_some(switch)
            }
            _ => None,
        });
        if let Some(switch) = awaited.filter(|_| !is_about_owner && !is_over_at_once) {
            let fate = if optional_humans.contains(owner) { "is absent or leaves" } else { "is defeated first" };
            hits.push(
                hit!(
                    "the mission stalls if {owner} {fate}: nobody else sets {}, which other players wait for",
                    cx.switch(switch)
                )
                .at(trigger),
            );
            unreported = unreported.without(owner);
        }
    }
    hits
}
