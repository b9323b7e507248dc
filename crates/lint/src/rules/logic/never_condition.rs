use crate::rules::prelude::*;

rule! {
    /// A condition is always false.
    ///
    /// Mission Briefing holds only in briefings, and a comparison or switch state that the game does not know never
    /// holds. Never is the usual way to park a trigger, so that is only a warning.
    name: "never-condition",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "remove or correct the condition; to park a trigger, disable it",
    finds_dead_entries: true,
    checks: &[Check::Record(check)],
}

fn check(_: &Context, trigger: &Trigger) -> Option<Hit> {
    let condition =
        *trigger.conditions.iter().find(|&&condition| is_never(condition)).filter(|_| !trigger.is_label())?;
    Some(match condition {
        _ if trigger.conditions.contains(&Condition::Never) => {
            hit!("this never fires, because it has a Never condition").warning()
        }
        Condition::MissionBriefing => hit!("this never fires, because Mission Briefing holds only in a briefing"),
        _ => hit!("this never fires, because its {} has a comparison that the game does not know", condition.name()),
    })
}
