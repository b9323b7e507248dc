use crate::rules::prelude::*;

rule! {
    /// The mission cannot be won.
    ///
    /// A Use Map Settings game has no ending of its own. A human wins only by running a Victory action, and here either
    /// no trigger gives one to a human, or each waits for a switch or counter that nothing ever sets. A map for
    /// several humans with no Victory at all is often a sandbox or a base for others, so that is a warning.
    name: "no-victory",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "add a trigger, owned by the human and not preserved, that runs Victory when the goal is met",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let humans = cx.players.humans;
    if humans.is_empty() {
        return Vec::new();
    }
    let victories: Vec<&Trigger> =
        logic.running().filter(|trigger| trigger.has(Action::Victory) && cx.is_for_humans(trigger)).collect();
    let Some(first) = victories.first() else {
        let is_meant_to_be_won = humans.len() == 1 || !logic.winners.is_empty();
        return vec![
            hit!("the mission cannot be won: no trigger gives a human Victory").warning_if(!is_meant_to_be_won),
        ];
    };
    if !victories.iter().all(|victory| waits_in_vain(cx, victory)) {
        return Vec::new();
    }
    let hit = hit!(
        "the mission cannot be won: this Victory waits for a switch or counter that no trigger able to run ever sets"
    );
    vec![
        hit.help("set that switch or counter when the goal is met, or test the goal here")
            .at(first)
            .explains_dead_trigger(),
    ]
}

/// Whether the proof finds that a switch or counter of the trigger is never set. Other obstacles have other rules.
fn waits_in_vain(cx: &Context, trigger: &Trigger) -> bool {
    let is_never_set = |&condition: &Condition| {
        let is_variable = match Test::of(condition).map(|test| test.quantity) {
            Some(Quantity::Switch(_)) => true,
            Some(Quantity::Deaths(unit)) => cx.logic().is_some_and(|logic| logic.holdings(cx).likely(unit).is_empty()),
            _ => false,
        };
        is_variable
            && matches!(
                cx.obstacle(trigger, condition, cx.players.humans),
                Some(Obstacle::NeverSet | Obstacle::Ceiling(0))
            )
    };
    !trigger.tests.is_empty() && trigger.conditions.iter().any(is_never_set)
}
