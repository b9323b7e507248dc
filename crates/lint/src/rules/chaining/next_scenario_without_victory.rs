use crate::rules::prelude::*;

rule! {
    /// Losing leads on to the next mission too.
    ///
    /// Once Set Next Scenario has run, the game starts that map after any ending. It is a warning if the trigger has
    /// conditions, since they may be those of the Victory.
    name: "next-scenario-without-victory",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "move the action into the trigger that runs Victory, just before it",
    unconfirmed: Some("It is how the classic game chains maps; whether Remastered does at all is not known."),
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    // A Defeat that names a mission is a retry or a branch.
    if !matches!(action, Action::SetNextScenario { .. }) || trigger.ending().is_some() {
        return None;
    }
    let wins_too = cx.logic().is_some_and(|logic| logic.victory_conditions.contains(&trigger.tests[..]));
    (!wins_too).then(|| {
        hit!("a player who loses after this has run is sent on to the next mission")
            .warning_if(trigger.start_time().is_none())
    })
}
