//! The sounds of a mission, and its lines as the map takes them.

use std::collections::BTreeMap;

use star_edit_map::{Editor, Line, Sound, SoundForm};

use crate::Files;
use crate::diagnostic::{Fault, Problem};
use crate::files::hint_at_backslash;
use crate::phrase::{Speech, Step};
use crate::plan::{Notes, Plan};

/// The paths of the embedded sounds, by the names that the author gave.
pub(crate) struct Voices(BTreeMap<String, String>);

impl Voices {
    pub(crate) fn embed(editor: &mut Editor<'_>, plan: &Plan, files: &dyn Files) -> Result<Self, Vec<Problem>> {
        let in_scenes = plan.steps().filter_map(|step| match &step.value {
            Step::Say(speech) => speech.voice.as_ref(),
            Step::Sound(file) => Some(file),
            _ => None,
        });
        let (mut voices, mut notes) = (BTreeMap::new(), Notes::default());
        for name in plan.briefing.iter().filter_map(|speech| speech.voice.as_ref()).chain(in_scenes) {
            if !voices.contains_key(name.as_str()) {
                let voice = notes.keep(embed(editor, name, voices.len(), files), name.span);
                voices.extend(voice.map(|voice| (name.value.clone(), voice)));
            }
        }
        notes.or(Self(voices))
    }

    pub(crate) fn get(&self, name: &str) -> &str {
        &self.0[name]
    }

    pub(crate) fn uses(&self, path: &str) -> bool {
        self.0.values().any(|voice| voice.eq_ignore_ascii_case(path))
    }

    pub(crate) fn line(&self, speech: &Speech) -> Line {
        let mut line = match &speech.speaker {
            Some((name, portrait)) => Line::spoken(*portrait, game_text(&format!("<03>{name}: <04>{}", speech.words))),
            None => Line::narrated(game_text(&speech.words)),
        };
        line.sound = speech.voice.as_ref().map(|name| self.get(name).to_owned());
        line.duration_ms = speech.time.map(|time| time.ms);
        line
    }
}

/// Text as the game stores it, with `<04>` as a control byte.
pub(crate) fn game_text(text: &str) -> String {
    star_edit_chk::text::unescape(text).replace('\n', "\r\n")
}

fn embed(editor: &mut Editor<'_>, name: &str, number: usize, files: &dyn Files) -> Result<String, Fault> {
    if editor.has_sound(name) {
        return Ok(name.to_owned());
    }
    let bytes = files.read(name).map_err(|error| hint_at_backslash(Fault::new(error), name))?;
    let sound = Sound::new(bytes, editor.target(), SoundForm::Faithful)
        .map_err(|error| Fault::new(format!("{name:?}: {error}")))?;
    // The number keeps apart files of one name from different folders.
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem: String = file
        .rsplit_once('.')
        .map_or(file, |(stem, _)| stem)
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(24)
        .collect();
    Ok(editor.add_sound(&format!("{:02}-{}.wav", number + 1, stem.to_lowercase()), &sound)?)
}
