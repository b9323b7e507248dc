use crate::rules::prelude::*;

rule! {
    /// The player has to destroy friends to win.
    ///
    /// All Players, Neutral Players and Non Allied Victory Players take in rescuable and neutral players and plain
    /// allies. A Victory that waits for their units to be gone waits for those too. A friend whose units a trigger
    /// removes or gives away is left out.
    name: "victory-counts-friends",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "name the enemy player or force in the condition",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let (test, unit, human) = cx.wipe_out_goal(trigger, condition)?;
    if ![Group::ALL_PLAYERS, Group::NEUTRAL_PLAYERS, Group::NON_ALLIED_VICTORY_PLAYERS].contains(&test.group) {
        return None;
    }
    let friends = (cx.players.members(test.group, human) & cx.players.active)
        .without(human)
        .filter(|other| cx.players.stance(human, other) != Alliance::ENEMY);
    let logic = cx.logic()?;
    let keeps_them = |friend| !logic.can_remove(unit, PlayerSet::of(friend));
    let owners = (friends & logic.holdings(cx).placed(unit)).filter(keeps_them);
    (!owners.is_empty()).then(|| {
        hit!(
            "the player cannot win while the friendly {} still has {unit}, since {} includes them",
            names(owners),
            test.group
        )
    })
}
