use crate::rules::prelude::*;

rule! {
    /// One computer runs two scripts for a main town.
    ///
    /// A main town takes all of its owner's buildings that belong to no area town. A second one probably finds none, and
    /// two plans of attack compete for the same units. Blizzard's missions pair one main script with area towns. Some
    /// maps stack them on purpose. Triggers whose conditions exclude each other are left alone.
    name: "several-main-towns",
    severity: Severity::Note,
    stage: Stage::Save,
    help: "keep one main script for each computer, and run Area Town scripts at its other bases",
    unconfirmed: Some("It follows from what is published of the scripts' commands."),
    checks: &[Check::Map(check)],
}

/// Pairs are compared, so their number is bounded.
const MOST_SCRIPTS: usize = 32;

fn check(cx: &Context, logic: &Logic) -> Vec<Hit> {
    let is_main = |script: AiScript| script.facts().is_some_and(|facts| facts.kind != ScriptKind::AreaTown);
    let mut hits = Vec::new();
    for computer in logic.town_owners.iter() {
        let mut started: Vec<(&Trigger, AiScript)> = Vec::new();
        let triggers = logic.running().filter(|trigger| trigger.runners.contains(computer));
        let towns = triggers
            .flat_map(|trigger| trigger.actions.iter().filter_map(move |action| Some((trigger, action.town()?))));
        for (trigger, (script, location)) in towns.filter(|&(_, (script, _))| is_main(script)).take(MOST_SCRIPTS) {
            if let Some((_, first)) = started.iter().find(|(earlier, _)| !earlier.excludes(trigger)) {
                let place = cx.place(location);
                hits.push(
                    hit!("{computer} starts \"{script}\" at {place}, and also runs the main town \"{first}\"")
                        .at(trigger),
                );
                break;
            }
            started.push((trigger, script));
        }
    }
    hits
}
