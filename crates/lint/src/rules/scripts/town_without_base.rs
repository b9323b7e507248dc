use crate::rules::prelude::*;

rule! {
    /// A town script is run where the computer has nothing.
    ///
    /// The location of a town script is the computer's own base, not a target. No stock script means "attack here". It
    /// is a warning if the computer has a base elsewhere and nobody else is there, since it may be meant to expand.
    name: "town-without-base",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "run it at the computer's base; to attack a place, use Order, or the script that sends all units on a \
        suicide mission",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

/// A town takes in what stands this far around its location.
const TOWN_REACH: i32 = 320;

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let (script, location) = action.town()?;
    let (logic, computers) = (cx.logic()?, trigger.runners & cx.players.computers);
    let there = logic.holdings(cx).owners_around(cx, location, TOWN_REACH)?;
    if computers.is_empty() || there.meets(computers) {
        return None;
    }
    let may_expand = !there.meets(cx.players.humans) && logic.holdings(cx).given(UnitType::BUILDINGS).meets(computers);
    Some(
        hit!(
            "\"{script}\" builds nothing and never attacks: {} has no units at {}",
            names(computers),
            cx.place(location)
        )
        .warning_if(may_expand),
    )
}
