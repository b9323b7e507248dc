use crate::rules::prelude::*;

rule! {
    /// The title or a force's name is longer than the game shows.
    ///
    /// The game keeps 31 bytes of the title and 29 of a force's name. Colour codes count, and so does each byte of a
    /// letter outside ASCII.
    name: "name-cut-short",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "shorten it",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    let title = cx.scenario.get::<TitleAndDescription>().map(|ids| ("title", StringId::from(ids.title), 31));
    let forces = cx.scenario.forces().names.map(|name| ("force name", StringId::from(name), 29));
    title.into_iter().chain(forces).find_map(|(what, id, most)| {
        let length = cx.scenario.strings().get(id)?.len();
        (length > most)
            .then(|| hit!("the {what} {} is cut off: it has {length} bytes, and the game shows {most}", cx.quote(id)))
    })
}
