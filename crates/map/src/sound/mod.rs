//! Sounds: checking them, converting them, and keeping them in the archive.

#[cfg(feature = "convert")]
mod convert;
mod embed;
mod header;
mod wav;

use std::fmt;

pub use embed::EmbeddedSound;
pub use header::{SoundFormat, SoundInfo};

use crate::Target;
use crate::limits::MAX_SOUND_BYTES;

/// The form in which a sound is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundForm {
    /// Unchanged if the target plays it, and otherwise as 16-bit WAV at 22,050 or 44,100 Hz.
    #[default]
    Faithful,
    /// As 16-bit mono WAV at 11,025 Hz, which is enough for speech.
    Voice,
}

/// Why a sound cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The bytes are not audio in a known format.
    #[error("this is not a sound that can be read ({0}); use a WAV, Ogg Vorbis, MP3, M4A, AIFF or FLAC file")]
    Unreadable(String),
    /// The file has a header and no samples.
    #[error("the sound has no samples; use a file with some audio in it")]
    Silent,
    /// The file, or its WAV form, is larger than [`MAX_SOUND_BYTES`].
    #[error("the sound is over the limit of {} MiB, as a file or as WAV; shorten it", MAX_SOUND_BYTES >> 20)]
    TooLarge,
    /// The sound needs converting, and the crate was built without its `convert` feature.
    #[error(
        "the sound must be converted first; use 16-bit WAV at 22,050 or 44,100 Hz, or enable the `convert` feature"
    )]
    NeedsConversion,
    /// The game cannot find a member with such a name.
    #[error("{0:?} cannot name a sound in a map: {1}")]
    BadName(String, &'static str),
}

/// Audio in a form that the target plays, ready for [`Editor::add_sound`](crate::Editor::add_sound).
#[derive(Clone, PartialEq, Eq)]
pub struct Sound {
    bytes: Vec<u8>,
    info: SoundInfo,
    converted: bool,
}

impl Sound {
    /// Checks a WAV, Ogg Vorbis, MP3, M4A, AIFF or FLAC file, and converts it if `target` or `form` needs that.
    ///
    /// # Errors
    /// If the bytes are no such audio, are empty of samples, or are too large.
    pub fn new(bytes: Vec<u8>, target: Target, form: SoundForm) -> Result<Self, SoundError> {
        if bytes.len() > MAX_SOUND_BYTES {
            return Err(SoundError::TooLarge);
        }
        if bytes.is_empty() {
            return Err(SoundError::Unreadable("the file is empty".into()));
        }
        let suits = |info: &SoundInfo| match form {
            SoundForm::Faithful => info.plays_in(target),
            SoundForm::Voice => info.is_voice_form(),
        };
        let unwrapped = wav::unwrapped(&bytes);
        let mut converted = unwrapped.is_some();
        let mut bytes = unwrapped.unwrap_or(bytes);
        // Nobody has shown that the game plays on after the first of several joined recordings.
        let is_joined = header::ogg_streams(&bytes).len() > 1;
        if is_joined || !SoundInfo::of(&bytes).is_some_and(|info| suits(&info)) {
            bytes = convert(bytes, form)?;
            converted = true;
        }
        let info = SoundInfo::of(&bytes).filter(|info| info.duration_ms > 0).ok_or(SoundError::Silent)?;
        Ok(Self { bytes, info, converted })
    }

    /// Its format and length.
    pub fn info(&self) -> SoundInfo {
        self.info
    }

    /// The file as it will be stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it differs from the file that it was made from.
    pub fn was_converted(&self) -> bool {
        self.converted
    }
}

#[cfg(feature = "convert")]
use convert::to_wav as convert;

#[cfg(not(feature = "convert"))]
fn convert(_: Vec<u8>, _: SoundForm) -> Result<Vec<u8>, SoundError> {
    Err(SoundError::NeedsConversion)
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Sound").field("info", &self.info).finish_non_exhaustive()
    }
}
