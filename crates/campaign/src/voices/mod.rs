//! The sounds of a mission, and its lines as the map takes them.

mod effects;
mod lines;

use std::collections::BTreeMap;

use star_edit_map::{Editor, Line, Sound, SoundForm, Target};

use self::effects::Effect;
pub use self::lines::{Recording, SpokenLine};
pub(crate) use self::lines::{Script, check_character};
use crate::Files;
use crate::diagnostic::{Fault, Problem};
use crate::files::hint_at_backslash;
use crate::phrase::{Speech, Step};
use crate::plan::{Notes, Plan};
use crate::source::{Span, Text};
use crate::wording::Wording;

/// The paths of the embedded sounds.
#[derive(Default)]
pub(crate) struct Voices {
    /// By the names that the author gave.
    files: BTreeMap<String, String>,
    /// By speaker and words.
    recordings: BTreeMap<(String, String), String>,
}

/// The lines of the briefing and of every scene.
fn speeches(plan: &Plan) -> impl Iterator<Item = (&Speech, Span)> {
    let in_scenes = plan.steps().filter_map(|step| match &step.value {
        Step::Say(speech) => Some((speech, step.span)),
        _ => None,
    });
    plan.briefing.iter().map(|line| (&line.value, line.span)).chain(in_scenes)
}

impl Voices {
    pub(crate) fn embed(
        editor: &mut Editor<'_>,
        plan: &Plan,
        files: &dyn Files,
        wording: &Wording,
    ) -> Result<Self, Vec<Problem>> {
        let mut voices = Self::default();
        let mut notes = Notes::default();
        // A spoken file has a counterpart in each language, which the table of texts names. Other sounds have none.
        let spoken = |name: &Text| Some((name.clone(), wording.text(name, name.span)));
        let in_briefing = plan.briefing.iter().filter_map(|speech| spoken(speech.voice.as_ref()?));
        let in_scenes = plan.steps().filter_map(|step| match &step.value {
            Step::Say(speech) => spoken(speech.voice.as_ref()?),
            Step::Sound(file) | Step::Music(Some(file)) => Some((file.clone(), file.value.clone())),
            _ => None,
        });
        for (name, file) in in_briefing.chain(in_scenes) {
            if !voices.files.contains_key(name.as_str())
                && let Some(path) = notes.keep(voices.embed_file(editor, &file, files), name.span)
            {
                voices.files.insert(name.value.clone(), path);
            }
        }
        for (speech, span) in speeches(plan) {
            notes.keep(voices.embed_recording(editor, plan, speech, files), span);
        }
        notes.or(voices)
    }

    fn embed_file(&self, editor: &mut Editor<'_>, name: &str, files: &dyn Files) -> Result<String, Fault> {
        if editor.has_sound(name) {
            return Ok(name.to_owned());
        }
        let bytes = files.read(name).map_err(|error| hint_at_backslash(Fault::new(error), name))?;
        let sound = Sound::new(bytes, editor.target(), SoundForm::Faithful)
            .map_err(|error| Fault::new(format!("{name:?}: {error}")))?;
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
        self.add(editor, file.rsplit_once('.').map_or(file, |(stem, _)| stem), &sound)
    }

    fn embed_recording(
        &mut self,
        editor: &mut Editor<'_>,
        plan: &Plan,
        speech: &Speech,
        files: &dyn Files,
    ) -> Result<(), Fault> {
        let Some((speaker, words)) = lines::unvoiced(speech) else { return Ok(()) };
        let key = (speaker.to_owned(), words);
        if self.recordings.contains_key(&key) {
            return Ok(());
        }
        let Some(recording) = files.recording(speaker, &key.1).map_err(Fault::new)? else { return Ok(()) };
        let effect = match lines::character(plan, speech).and_then(|character| character.effect.as_ref()) {
            Some(name) => Effect::named(name)?,
            None => Effect::None,
        };
        let sound = with_effect(recording, effect, editor.target())
            .map_err(|error| Fault::new(format!("the recording of this line cannot be used: {error}")))?;
        let path = self.add(editor, speaker, &sound)?;
        self.recordings.insert(key, path);
        Ok(())
    }

    fn add(&self, editor: &mut Editor<'_>, name: &str, sound: &Sound) -> Result<String, Fault> {
        // The number keeps apart files of one name from different folders, and the lines of one speaker.
        let number = self.files.len() + self.recordings.len() + 1;
        let stem: String = name.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
        Ok(editor.add_sound(&format!("{number:02}-{}.wav", stem.to_lowercase()), sound)?)
    }

    pub(crate) fn get(&self, name: &str) -> &str {
        &self.files[name]
    }

    pub(crate) fn uses(&self, path: &str) -> bool {
        self.files.values().chain(self.recordings.values()).any(|own| own.eq_ignore_ascii_case(path))
    }

    pub(crate) fn line(&self, speech: &Speech) -> Line {
        let mut line = match &speech.speaker {
            Some((name, portrait)) => Line::spoken(*portrait, game_text(&format!("<03>{name}: <04>{}", speech.words))),
            None => Line::narrated(game_text(&speech.words)),
        };
        line.sound = match (&speech.voice, lines::unvoiced(speech)) {
            (Some(name), _) => Some(self.get(name).to_owned()),
            (None, Some((speaker, words))) => self.recordings.get(&(speaker.to_owned(), words)).cloned(),
            (None, None) => None,
        };
        line.duration_ms = speech.time.map(|time| time.ms);
        line
    }
}

fn with_effect(recording: Recording, effect: Effect, target: Target) -> Result<Sound, Box<dyn std::error::Error>> {
    let voice = Sound::new(recording.bytes, target, SoundForm::Voice)?;
    let changed = effects::apply(voice.as_bytes(), effect, recording.pitch)?;
    Ok(Sound::new(changed, target, SoundForm::Voice)?)
}

/// Text as the game stores it, with `<04>` as a control byte.
pub(crate) fn game_text(text: &str) -> String {
    star_edit_chk::text::unescape(text).replace('\n', "\r\n")
}
