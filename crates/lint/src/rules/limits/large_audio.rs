use crate::rules::prelude::*;

rule! {
    /// The map's sounds are very large.
    ///
    /// Every player has to fetch the whole map before a game, and over 16 MiB of sound makes that slow.
    name: "large-audio",
    severity: Severity::Warning,
    stage: Stage::Edit,
    help: "embed speech in the compact form, and leave out sounds that no trigger plays",
    unconfirmed: Some("No limit of the game is known; missions of 30 MB have been played offline."),
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Sounds(check)],
}

const MIB: u64 = 1 << 20;

fn check(cx: &Context) -> Option<Hit> {
    let bytes = cx.audio_bytes();
    (bytes > 16 * MIB).then(|| hit!("the map is slow to send to other players: its sounds take {} MiB", bytes / MIB))
}
