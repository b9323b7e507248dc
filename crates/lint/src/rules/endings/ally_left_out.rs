use crate::rules::prelude::*;

rule! {
    /// One human wins and an allied human loses.
    ///
    /// When anybody wins, every player who does not run Victory in that same cycle is defeated. Allied victory does not
    /// prevent it.
    name: "ally-left-out",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "let the whole force own the Victory trigger, and name the force in its conditions instead of Current \
        Player",
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let victories = || logic.running().filter(|trigger| trigger.has(Action::Victory));
    let mut sharing = BTreeMap::<&[Test], PlayerSet>::new();
    for victory in victories() {
        *sharing.entry(&victory.tests).or_default() |= victory.runners;
    }
    let left_out = |victory: &Trigger| {
        let winner = (victory.runners & cx.players.humans).first()?;
        let is_own_goal = victory.tests.iter().any(|test| test.group == Group::CURRENT_PLAYER);
        let winners = if is_own_goal { PlayerSet::of(winner) } else { sharing[&victory.tests[..]] };
        let losers =
            (cx.players.humans - winners).filter(|other| cx.players.stance(winner, other) == Alliance::ALLIED_VICTORY);
        (!losers.is_empty()).then(|| {
            hit!("when {winner} wins by this trigger, the allied {} can be defeated", names(losers)).at(victory)
        })
    };
    victories().filter_map(left_out).collect()
}
