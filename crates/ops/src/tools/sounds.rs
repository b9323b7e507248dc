//! How results show a map's sounds.

use star_edit_map::{EmbeddedSound, Map};

use crate::prelude::*;

pub(super) fn total_bytes(sounds: &[EmbeddedSound]) -> usize {
    sounds.iter().map(|sound| sound.size).sum()
}

/// The length is `null` for a file that is not readable audio.
pub(super) fn to_json(map: &Map, sound: &EmbeddedSound) -> Value {
    let duration = map.sound_info(&sound.path).map(|info| info.duration_ms);
    json!({"wav_path": sound.path, "duration_ms": duration, "bytes": sound.size})
}
