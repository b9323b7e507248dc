use crate::rules::prelude::*;

rule! {
    /// A sound is neither in the map nor one of the game's.
    ///
    /// The game looks for the path in the map and then in its own files, whose paths start with `sound\` or `music\`. A
    /// bare scenario file holds no sounds, and is taken to have come with those that it lists.
    name: "missing-sound",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "embed the file in the map, and use the path that it gets there",
    checks: &[Check::Action(action), Check::BriefingAction(briefing_action)],
}

fn action(cx: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    check(cx, action.sound()?)
}

fn briefing_action(cx: &Context, action: BriefingAction) -> Option<Hit> {
    check(cx, action.sound()?)
}

fn check(cx: &Context, path: StringId) -> Option<Hit> {
    let bytes = cx.head(path).filter(|bytes| !bytes.is_empty())?;
    let is_under =
        |folder: &str| bytes.get(..folder.len()).is_some_and(|start| start.eq_ignore_ascii_case(folder.as_bytes()));
    let is_the_games = ["sound\\", "music\\", "campaign\\"].into_iter().any(is_under);
    (!is_the_games && cx.lacks_member(bytes))
        .then(|| hit!("the player hears nothing: {} is neither in the map nor a sound of the game", cx.quote(path)))
}
