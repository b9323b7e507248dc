use crate::rules::prelude::*;

rule! {
    /// A computer in the human's force starts as an enemy.
    ///
    /// A force's Allied flag works only between humans. The rule reports a computer that shares an allied force with a
    /// human, in a map that has other computers to be the enemy, when no trigger allies the two.
    name: "ally-is-hostile",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "run Set Alliance Status on both sides: once in a trigger of the human, once in one of the computer",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let hostile = |computer: Player| {
        let force = cx
            .scenario
            .force_of(computer)
            .filter(|&force| cx.scenario.force_flags(force).contains(ForceFlags::ALLIED))?;
        let members = cx.players.members(force.into(), computer);
        let human = (members & cx.players.humans).first().filter(|_| !(cx.players.computers - members).is_empty())?;
        let is_settled = logic.diplomacy.addresses(human, computer) || logic.diplomacy.addresses(computer, human);
        (!is_settled && logic.holdings(cx).given(UnitType::ANY_UNIT).contains(computer))
            .then(|| hit!("{computer} and {human} attack each other although both are in {force}"))
    };
    cx.players.computers.iter().filter_map(hostile).collect()
}
