use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use star_edit_map::{Sound, SoundForm, SoundFormat};

use super::shown::audio_bytes;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Puts a WAV, Ogg, MP3, M4A, AIFF or FLAC file from the maps folder into the map, converted if need \
                       be. Use the returned wav_path in play_wav, transmission and briefings.";
    Tool::new("sc_embed_wav", "Embed a sound", Effect::Sets, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    wav_filename: String,
    /// The file's content, if it is not in the folder
    data_base64: Option<String>,
    /// Another name for it in the map (ASCII)
    name: Option<String>,
    /// Store small, for voice: mono, 11,025 Hz
    compact: Option<bool>,
}

#[derive(Serialize)]
struct Embedded {
    ok: bool,
    wav_path: String,
    #[serde(rename = "hinweis")]
    hint: &'static str,
    duration_ms: u32,
    bytes: usize,
    audio_bytes: usize,
}

fn run(call: &Call, request: Request) -> Result<Reply<Embedded>> {
    let (bytes, source) = match &request.data_base64 {
        Some(text) => (decode(text).at("data_base64")?, "data_base64"),
        None => (call.files().read(&request.wav_filename).at("wav_filename")?, "wav_filename"),
    };
    let form = if request.compact == Some(true) { SoundForm::Voice } else { SoundForm::Faithful };
    let target = call.workspace.map(&request.map)?.target();
    let sound = Sound::new(bytes, target, form).map_err(star_edit_map::Error::from).at(source)?;
    let file_name =
        request.name.as_ref().unwrap_or(&request.wav_filename).rsplit(['/', '\\']).next().unwrap_or_default();
    call.edit(&request.map, None, |edit| {
        let path = edit.add_sound(file_name, &sound).map_err(|error| match error {
            star_edit_map::Error::Sound(_) if request.name.is_none() => {
                Error::invalid(format!("{error}; pass that as name")).at("wav_filename")
            }
            star_edit_map::Error::Sound(_) => Error::from(error).at("name"),
            other => other.into(),
        })?;
        let info = sound.info();
        if sound.was_converted() {
            let channels = if info.channels == 1 { "mono" } else { "stereo" };
            edit.note(format!("The sound was converted to 16-bit {channels} WAV at {} Hz.", info.sample_rate));
        }
        if info.format == SoundFormat::Ogg {
            edit.note(
                "The sound is stored as Ogg, which only Remastered plays. With the target classic it becomes a WAV.",
            );
        }
        Ok(Embedded {
            ok: true,
            wav_path: path,
            hint: "Name this wav_path in play_wav, transmission or sc_set_briefing; its length is filled in.",
            duration_ms: info.duration_ms,
            bytes: sound.as_bytes().len(),
            audio_bytes: audio_bytes(&edit.sounds()),
        })
    })
}

/// Base64 as tools write it: with or without padding, line breaks and a `data:` prefix, in either alphabet.
fn decode(text: &str) -> Result<Vec<u8>> {
    let text = text.split_once(";base64,").map_or(text, |(_, data)| data);
    let digits = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').map(|byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        other => other,
    });
    (STANDARD_NO_PAD.decode(digits.collect::<Vec<u8>>()))
        .map_err(|error| Error::invalid(format!("this is not the base64 of a whole file: {error}")))
}
