use crate::rules::prelude::*;

rule! {
    /// A sound's name has a space or a letter outside ASCII.
    ///
    /// The game and the editors read such names in the code page of each machine, so a sound that plays for the author
    /// can be silent elsewhere.
    name: "sound-name",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "rename the file to ASCII letters, digits, dashes and underscores, and embed it again",
    unconfirmed: Some("That paths must be ASCII rests on one reconstruction of the game's code; trouble with spaces \
        is only reported."),
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Sounds(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    let is_risky =
        |&path: &StringId| cx.scenario.strings().get(path).is_some_and(|bytes| !bytes.iter().all(u8::is_ascii_graphic));
    let mut risky = cx.scenario.listed_sounds().filter(is_risky);
    let first = risky.next()?;
    let others = match risky.count() {
        0 => String::new(),
        count => format!(" (and {})", counted(count, "other sound")),
    };
    Some(hit!(
        "{}{others} may be silent on other machines, because of a space or a letter outside ASCII in the name",
        cx.quote(first)
    ))
}
