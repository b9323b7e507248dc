use crate::rules::prelude::*;

rule! {
    /// The mission cannot be won.
    ///
    /// A Use Map Settings game has no ending of its own. A human wins only by running a Victory action, and here either
    /// no trigger gives one to a human, or each waits for a switch or counter that nothing ever sets.
    name: "no-victory",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "add a trigger, owned by the human and not preserved, that runs Victory when the goal is met",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let victories = || logic.running().filter(|trigger| trigger.has(Action::Victory) && cx.is_for_humans(trigger));
    if cx.players.humans.is_empty() || victories().any(|victory| logic.can_fire(cx, victory)) {
        return Vec::new();
    }
    vec![match victories().next() {
        Some(victory) => hit!(
            "the mission cannot be won: this Victory waits for a switch or counter that no \
         trigger able to run ever sets"
        )
        .help("set that switch or counter when the goal is met, or test the goal here")
        .at(victory),
        None => hit!("the mission cannot be won: no trigger gives a human Victory"),
    }]
}
