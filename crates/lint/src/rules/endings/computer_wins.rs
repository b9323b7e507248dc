use crate::rules::prelude::*;

rule! {
    /// A Victory goes to the computer, which defeats the human.
    ///
    /// Victory is for whoever runs the trigger, and everybody else loses. A computer also skips Transmission and Center
    /// View, so in a shared trigger it reaches Victory first. Where the human has a Victory of their own, a computer's
    /// is taken as a way to lose, and only noted.
    name: "computer-wins",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "let only the human own the Victory trigger; to make the human lose, give the human a Defeat",
    checks: &[Check::Trigger(check)],
}

fn check(cx: &Context, trigger: &Trigger) -> Option<Hit> {
    let computers = trigger.runners & cx.players.computers;
    if !trigger.has(Action::Victory) || computers.is_empty() || cx.players.humans.is_empty() {
        return None;
    }
    if cx.is_for_humans(trigger) {
        return (!trigger.is_personal() && trigger.holds_humans_before(Action::Victory)).then(|| {
            hit!(
                "the player is defeated in the moment of winning: {} skips the transmission or camera \
             move and reaches this Victory first",
                names(computers)
            )
        });
    }
    let hit = hit!("when this fires the player is defeated, because the Victory is for {}", names(computers));
    Some(match cx.logic() {
        Some(logic) if logic.winners.meets(cx.players.humans) => hit.note(),
        logic => hit.warning_if(logic.is_none()),
    })
}
