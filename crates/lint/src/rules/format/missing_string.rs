use crate::rules::prelude::*;

rule! {
    /// A text or sound refers to a string that the map does not have.
    ///
    /// The id lies outside the string table. The player sees nothing, or a placeholder.
    name: "missing-string",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give the action its text again",
    checks: &[Check::Action(action), Check::BriefingAction(briefing_action)],
}

fn action(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    if matches!(action, Action::Comment { .. }) { None } else { check(cx, action) }
}

fn briefing_action(cx: &Context, action: BriefingAction) -> Option<Hit> {
    check(cx, action)
}

fn check(cx: &Context, action: impl Arguments) -> Option<Hit> {
    let id = action.text().into_iter().chain(action.sound()).find(|&id| cx.scenario.strings().offset(id).is_none())?;
    Some(hit!("this {} comes out blank: string {} is not in the map", action.name(), id.0))
}
