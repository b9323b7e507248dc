use crate::rules::prelude::*;

rule! {
    /// An AI script's code is not one of the game's.
    ///
    /// The game ignores a code that it does not know. Letter case matters.
    name: "unknown-script",
    severity: Severity::Error,
    stage: Stage::Edit,
    help: "look the script up in the reference, under the topic `ai_scripts`",
    finds_dead_entries: true,
    checks: &[Check::Action(check)],
}

fn check(_: &Context, _: &Trigger, action: Action) -> Option<Hit> {
    let (script, _) = action.script().filter(|(script, _)| script.facts().is_none())?;
    // Vision codes go on past Player 8, and maps use that to see through the eyes of neutral units.
    if matches!(script.0, [b'+' | b'-', b'V', b'i', _]) {
        return None;
    }
    let differences =
        |known: AiScript| known.0.iter().zip(script.0).filter(|(a, b)| !a.eq_ignore_ascii_case(b)).count();
    let mut nearest: Vec<_> = AiScript::stock().iter().collect();
    nearest.sort_by_key(|facts| (differences(facts.script), !facts.in_staredit));
    let nearest = nearest.iter().take(3).map(|facts| format!("{} ({})", facts.script.0.escape_ascii(), facts.name));
    Some(hit!(
        "nothing happens: the game has no AI script \"{}\"; the nearest are {}",
        script.0.escape_ascii(),
        list(nearest)
    ))
}
