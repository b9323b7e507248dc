use crate::rules::prelude::*;

rule! {
    /// A Transmission has no location or no duration.
    ///
    /// Without a location the game skips the whole action. With a duration of 0 the portrait is gone at once and the
    /// trigger does not wait, which is a warning if a Wait follows. One with neither duration nor text is a known way
    /// to make a unit flash, and is left alone.
    name: "empty-transmission",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "give it a location (Anywhere will do) and a duration",
    checks: &[Check::Action(check)],
}

fn check(cx: &Context, trigger: &Trigger, action: Action) -> Option<Hit> {
    let Action::Transmission { location, text, .. } = action else { return None };
    if location == LocationId::NONE {
        return Some(hit!("this transmission is never shown, because it has no location"));
    }
    (action.delay_ms(true) == Some(0) && cx.head(text).is_some_and(|text| !text.trim_ascii().is_empty())).then(|| {
        let mut rest = trigger.actions.iter().skip_while(|other| **other != action);
        hit!("this transmission ends as it begins, because its duration is 0")
            .warning_if(rest.any(|next| matches!(next, Action::Wait { .. })))
    })
}
