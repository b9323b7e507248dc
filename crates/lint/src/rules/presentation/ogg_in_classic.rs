use crate::rules::prelude::*;

rule! {
    /// An Ogg sound is used in a map for the classic game.
    ///
    /// Only Remastered plays Ogg Vorbis. The rule applies when the target is `classic`.
    name: "ogg-in-classic",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "embed the sound again with the target set to classic, which converts it to WAV",
    despite_memory_writes: true,
    checks: &[Check::Action(action), Check::BriefingAction(briefing_action)],
}

fn action(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    check(cx, action.sound()?)
}

fn briefing_action(cx: &Context, action: BriefingAction) -> Option<Hit> {
    check(cx, action.sound()?)
}

fn check(cx: &Context, path: StringId) -> Option<Hit> {
    let is_ogg = || cx.head(path).is_some_and(|path| path.to_ascii_lowercase().ends_with(b".ogg"));
    (cx.is_for_classic() && is_ogg())
        .then(|| hit!("the player hears nothing: the classic game cannot play {}", cx.quote(path)))
}
