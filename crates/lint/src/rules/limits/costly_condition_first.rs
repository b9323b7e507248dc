use crate::rules::prelude::*;

rule! {
    /// A condition that counts units stands before a cheap one.
    ///
    /// The game tests conditions in order and stops at the first false one. Bring searches the map, while a switch, a
    /// counter or a clock is one look-up. It matters with hyper triggers or thousands of triggers, and is reported once
    /// for the map.
    name: "costly-condition-first",
    severity: Severity::Note,
    stage: Stage::Save,
    help: "put Switch, Deaths and time conditions before Bring and Command",
    checks: &[Check::Map(check)],
}

fn check(_: &Context, logic: &Logic) -> Vec<Hit> {
    let is_wasteful = |trigger: &&Trigger| {
        let mut behind_a_count = trigger.tests.iter().skip_while(|test| test.units().is_none());
        behind_a_count.any(|test| test.quantity.is_variable() || test.quantity == Quantity::Elapsed)
    };
    let mut wasteful = logic.running().filter(is_wasteful);
    let Some(first) = wasteful.next() else { return Vec::new() };
    let all = counted(1 + wasteful.count(), "trigger");
    vec![
        hit!(
            "the game does needless work on every cycle: units are counted before a cheaper condition is \
     tested, in {all} starting with this one"
        )
        .at(first),
    ]
}
