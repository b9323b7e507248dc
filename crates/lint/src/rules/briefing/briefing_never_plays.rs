use crate::rules::prelude::*;

rule! {
    /// A part of the briefing is shown to nobody.
    ///
    /// A briefing record plays only if its first condition is Mission Briefing and it belongs to a human, a human's
    /// force or All Players. It is a warning if other parts do play, or if it has no condition at all, as in some
    /// protected maps that people play.
    name: "briefing-never-plays",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "begin the record with the condition Mission Briefing, and let the human or All Players own this record",
    despite_memory_writes: true,
    checks: &[Check::Briefing(check)],
}

fn check(cx: &Context, briefing: &Briefing) -> Option<Hit> {
    if briefing.actions.is_empty() || briefing.plays() || cx.players.humans.is_empty() {
        return None;
    }
    let cause = if briefing.is_marked { "no human owns it" } else { "its first condition is not Mission Briefing" };
    let is_stripped = cx.scenario.briefings()[briefing.index].listed_conditions().is_empty();
    Some(hit!("this part of the briefing never plays, because {cause}").warning_if(is_stripped || cx.has_briefing()))
}
