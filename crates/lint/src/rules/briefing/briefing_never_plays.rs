use crate::rules::prelude::*;

rule! {
    /// A part of the briefing is shown to nobody.
    ///
    /// A briefing record plays only if its first condition is Mission Briefing and it belongs to a human, a human's
    /// force or All Players. It is a warning if other parts do play.
    name: "briefing-never-plays",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "write the briefing with sc_set_briefing, or let the human or All Players own this record",
    despite_memory_writes: true,
    checks: &[Check::Briefing(check)],
}

fn check(cx: &Context, briefing: &Briefing) -> Option<Hit> {
    if briefing.actions.is_empty() || cx.players.humans.is_empty() {
        return None;
    }
    let hit = match (briefing.is_marked, briefing.viewers.is_empty()) {
        (true, false) => return None,
        (true, true) => hit!("this part of the briefing never plays, because no human owns it"),
        (false, _) => {
            hit!("this part of the briefing never plays, because its first condition is not Mission Briefing")
        }
    };
    Some(hit.warning_if(cx.briefings().iter().any(Briefing::plays)))
}
