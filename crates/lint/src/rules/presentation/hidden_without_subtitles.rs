use crate::rules::prelude::*;

rule! {
    /// A text is invisible to players who have turned subtitles off.
    ///
    /// Text without Always Display counts as a subtitle. That suits a line that is also spoken, so a trigger with a
    /// sound is left alone.
    name: "hidden-without-subtitles",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "set `always_display` on the action",
    despite_memory_writes: true,
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let (Action::DisplayText { always_display: false, text }
    | Action::Transmission { always_display: false, text, .. }) = action
    else {
        return None;
    };
    let is_spoken = trigger.actions.iter().any(|action| action.sound().is_some());
    (text != StringId::NONE && !is_spoken && cx.is_for_humans(trigger))
        .then(|| hit!("players with subtitles off never see {}", cx.quote(text)))
}
