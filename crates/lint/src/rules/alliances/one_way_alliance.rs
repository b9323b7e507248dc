use crate::rules::prelude::*;

rule! {
    /// Only one side of an alliance keeps the peace.
    ///
    /// Set Alliance Status changes the stance of the player who runs it, and not that of the other side.
    name: "one-way-alliance",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "add the same action, the other way round, to a trigger that the other player owns",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let armed = UnitType::types()
        .filter(|&unit| can_kill(unit))
        .fold(PlayerSet::EMPTY, |all, unit| all | logic.holdings(cx).likely(unit));
    let present = logic.holdings(cx).given(UnitType::ANY_UNIT);
    let one_way = |friend: Player| {
        let is_unreturned = |other| {
            let is_mixed = cx.players.humans.contains(friend) != cx.players.humans.contains(other);
            is_mixed
                && cx.players.stance(other, friend) == Alliance::ENEMY
                && !logic.diplomacy.may_befriend(other, friend)
        };
        let attackers = (logic.diplomacy.befriended_by(friend) & armed).filter(is_unreturned);
        (!attackers.is_empty())
            .then(|| hit!("{friend} allies with {}, but is still attacked in return", names(attackers)))
    };
    (cx.players.active & present).iter().filter_map(one_way).collect()
}
