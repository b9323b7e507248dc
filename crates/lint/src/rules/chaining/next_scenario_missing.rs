use crate::rules::prelude::*;

rule! {
    /// The next mission is not there, or cannot be started.
    ///
    /// The game looks for the file in the folder of the current map, and starts it only if its human is Zerg, Terran or
    /// Protoss.
    name: "next-scenario-missing",
    severity: Severity::Error,
    stage: Stage::Full,
    help: "save the next mission under that name beside this one, with a fixed race for its human",
    unconfirmed: Some("It is how the classic game chains maps; whether Remastered does at all is not known."),
    despite_memory_writes: true,
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let Action::SetNextScenario { scenario } = action else { return None };
    let name = cx.scenario.decode(cx.head(scenario)?).to_lowercase();
    if name.contains(['\\', '/']) || !(name.ends_with(".scx") || name.ends_with(".scm")) {
        return None;
    }
    let cause =
        match cx.siblings?.iter().find(|sibling| sibling.name.to_lowercase() == name).map(|sibling| sibling.human_race)
        {
            Some(Some(Race::ZERG | Race::TERRAN | Race::PROTOSS)) => return None,
            Some(Some(_)) => "gives its human no fixed race",
            Some(None) => "cannot be read, or has no human",
            None => "is not in this map's folder",
        };
    Some(hit!("an error comes instead of the next mission: {} {cause}", cx.quote(scenario)))
}
