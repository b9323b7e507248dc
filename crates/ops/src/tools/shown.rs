//! The pieces that the results of several tools share.

use serde::Serializer;
use star_edit_chk::{Named, Rect, Scenario, TriggerRecord};
use star_edit_map::{EmbeddedSound, Map};
use star_edit_triggers::{Printer, Summary};

use crate::prelude::*;

/// A value by its identifier, such as `PLAYER_1`, or by its number if the game does not have it.
pub(crate) struct Identifier<T>(pub(crate) T);

impl<T: Named> Serialize for Identifier<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.identifier() {
            Some(identifier) => serializer.serialize_str(identifier),
            None => serializer.serialize_u32(self.0.number()),
        }
    }
}

/// An object whose keys are chosen as the call runs, and keep their order.
pub(crate) struct Keyed<T>(pub(crate) Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Keyed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A map's size in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// From west to east.
    pub width: u16,
    /// From north to south.
    pub height: u16,
}

impl Size {
    pub(crate) fn of(scenario: &Scenario<'_>) -> Self {
        let (width, height) = scenario.dimensions();
        Self { width, height }
    }
}

/// A box as left, top, right and bottom.
pub(crate) fn sides(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom]
}

/// A trigger in some form, after its index.
#[derive(Serialize)]
pub(crate) struct Indexed<T> {
    pub(crate) index: usize,
    #[serde(flatten)]
    pub(crate) trigger: T,
}

/// A trigger as results show it unless another format is asked for.
pub(crate) fn summary(printer: &Printer, index: usize, record: &TriggerRecord) -> Indexed<Summary> {
    Indexed { index, trigger: printer.summary(record) }
}

#[derive(Serialize)]
pub(crate) struct ListedSound {
    wav_path: String,
    /// It is `null` for a file that is not readable audio.
    duration_ms: Option<u32>,
    bytes: usize,
}

impl ListedSound {
    pub(crate) fn of(map: &Map, sound: &EmbeddedSound) -> Self {
        let duration_ms = map.sound_info(&sound.path).map(|info| info.duration_ms);
        Self { wav_path: sound.path.clone(), duration_ms, bytes: sound.size }
    }
}

pub(crate) fn audio_bytes(sounds: &[EmbeddedSound]) -> usize {
    sounds.iter().map(|sound| sound.size).sum()
}

/// The file names of the sounds that were embedded since the map was loaded.
pub(crate) fn pending_sounds(map: &Map) -> Vec<String> {
    map.sounds().iter().filter(|sound| sound.is_new).map(|sound| sound.file_name().to_owned()).collect()
}

pub(crate) fn is_false(value: &bool) -> bool {
    !value
}
