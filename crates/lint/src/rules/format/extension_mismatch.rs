use crate::rules::prelude::*;

rule! {
    /// The file's extension disagrees with the map's version.
    ///
    /// By custom `.scm` holds a map for the original game and `.scx` one for Brood War. The game goes by the version
    /// inside. The rule applies when a map is saved under a name.
    name: "extension-mismatch",
    severity: Severity::Warning,
    stage: Stage::Save,
    help: "save it under a name that ends in .scx",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

fn check(cx: &Context) -> Option<Hit> {
    let name = cx.file_name?;
    let (_, extension) = name.rsplit_once('.')?;
    let version = cx.scenario.version();
    let describe = |effect| hit!("the extension of {name:?} disagrees with the map's version, {}: {effect}", version.0);
    match (extension.to_ascii_lowercase().as_str(), version.is_expansion()) {
        ("scm", true) => Some(describe("only Brood War can play it")),
        ("scx", false) => Some(
            describe("it is made for the original game")
                .help("save it as .scm, or for Brood War's units and settings first set the map's version to 205"),
        ),
        _ => None,
    }
}
