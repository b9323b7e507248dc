use crate::rules::prelude::*;

rule! {
    /// A Victory waits for opponents who never leave the game.
    ///
    /// The Opponents condition counts players, not units. A computer that has lost everything is an opponent until a
    /// trigger of its own defeats it.
    name: "opponents-never-leave",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "test the enemy's units instead, such as Command(enemy, Buildings, At most, 0), or give each computer a \
        Defeat trigger",
    checks: &[Check::Condition(check)],
}

fn check(cx: &Context, trigger: &Trigger, condition: Condition) -> Option<Hit> {
    let test = Test::of(condition).filter(|test| test.quantity == Quantity::Opponents && test.max < 8)?;
    let human = (trigger.runners & cx.players.humans).first().filter(|_| trigger.has(Action::Victory))?;
    if !cx.players.members(test.group, human).meets(cx.players.humans) {
        return None;
    }
    if cx.logic().is_none() {
        let hit = hit!(
            "destroying the enemy does not win unless each computer runs a Defeat: until then it still counts as an \
             opponent"
        );
        return Some(hit.warning());
    }
    let Obstacle::Opponents(staying) = cx.obstacle(trigger, condition, cx.players.humans)? else { return None };
    let hit = hit!(
        "the player can destroy everything and not win: no trigger defeats {}, and a player without units still \
         counts as an opponent",
        names(staying)
    );
    Some(hit.explains_dead_trigger())
}
