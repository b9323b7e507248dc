use crate::rules::prelude::*;

rule! {
    /// The human's computer ally does not fight the enemy.
    ///
    /// All computers start allied with each other, whatever their forces.
    name: "computers-never-fight",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "run Set Alliance Status with Enemy in a trigger of each of the two computers",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let Some(human) = cx.players.humans.first() else { return Vec::new() };
    let (diplomacy, present) = (&logic.diplomacy, cx.players.computers & logic.holdings(cx).given(UnitType::MEN));
    let allies = present.filter(|computer| {
        cx.scenario.force_of(computer) == cx.scenario.force_of(human)
            && diplomacy.befriended_by(computer).contains(human)
    });
    let enemies = present.filter(|computer| !diplomacy.may_befriend(computer, human));
    let passive = |ally: Player| {
        let spared = enemies.filter(|enemy| !diplomacy.may_oppose(ally, enemy) && !diplomacy.may_oppose(enemy, ally));
        (!spared.is_empty()).then(|| {
            hit!("the allied {ally} never fights {}, because computers start allied with each other", names(spared))
        })
    };
    allies.iter().filter_map(passive).collect()
}
