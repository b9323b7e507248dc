use crate::rules::prelude::*;

rule! {
    /// There is little room left for text.
    ///
    /// A classic string table holds 65,535 bytes, and this one is nine tenths full. Past that a map has to move to the
    /// larger table, which only Remastered reads.
    name: "string-table-nearly-full",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "shorten texts or remove comments, or accept that the map will need Remastered",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    let table = cx.scenario.strings();
    let (used, capacity) = (table.as_bytes().len(), table.format().capacity());
    (table.format().tag() == Tag::STR && used > capacity / 10 * 9)
        .then(|| hit!("only {} of the {capacity} bytes for text are free", capacity.saturating_sub(used)))
}
