use crate::rules::prelude::*;

rule! {
    /// A condition or action has an id that the game does not have.
    ///
    /// The classic game crashes when it reaches one. Remastered takes such a condition as false, and skips such an
    /// action.
    name: "unknown-entry",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "remove the entry, or replace it with a known type",
    checks: &[Check::Record(trigger), Check::BriefingAction(briefing_action)],
}

fn trigger(_: &Context, trigger: &Trigger) -> Option<Hit> {
    if trigger.runners.is_empty() {
        return None;
    }
    let mut reached = trigger.conditions.iter().take_while(|&&condition| !is_never(condition));
    if let Some(Condition::Raw(record)) = reached.find(|condition| matches!(condition, Condition::Raw(_))) {
        return Some(unknown("condition", record.id));
    }
    trigger.actions.iter().filter(|_| !trigger.never).find_map(|action| match action {
        Action::Raw(record) => Some(unknown("action", record.id)),
        _ => None,
    })
}

fn briefing_action(_: &Context, action: BriefingAction) -> Option<Hit> {
    let BriefingAction::Raw(record) = action else { return None };
    Some(unknown("briefing action", record.id))
}

fn unknown(kind: &str, id: u8) -> Hit {
    hit!("the classic game crashes here: there is no {kind} with id {id}")
}
