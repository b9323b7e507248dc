use crate::rules::prelude::*;

rule! {
    /// One of several humans has no Victory.
    ///
    /// That player is defeated when another wins, whatever their alliances. It happens when an ally's slot is opened for
    /// a friend, in a mission whose triggers all belong to Player 1. A slot that gets no units is taken for an observer.
    name: "human-cannot-win",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "let the humans' force own the triggers that end the game, show texts and give resources",
    yields_to: &["ally-left-out"],
    checks: &[Check::Map(check)],
}

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let losers = cx.players.humans - logic.winners;
    let victory = logic.running().find(|trigger| trigger.has(Action::Victory) && cx.is_for_humans(trigger));
    let Some(victory) = victory.filter(|_| !losers.is_empty()) else { return Vec::new() };
    let losers = losers & logic.holdings(cx).given(UnitType::ANY_UNIT);
    if losers.is_empty() {
        return Vec::new();
    }
    let is_told = |players: PlayerSet| {
        let mut theirs = logic.running().filter(|trigger| trigger.runners.meets(players));
        theirs.any(|trigger| trigger.actions.iter().any(|action| action.is_perceived()))
    };
    let also =
        if is_told(cx.players.humans) && !is_told(losers) { ", and sees none of the mission's texts" } else { "" };
    let winners = names(victory.runners & cx.players.humans);
    vec![hit!("whoever plays {} is defeated when this Victory comes for {winners}{also}", names(losers)).at(victory)]
}
