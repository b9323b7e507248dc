//! The lines that wait for a voice.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use star_edit_chk::dialect::same_name;
use star_edit_chk::text::{plain, unescape};

use super::effects::Effect;
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::Speech;
use crate::plan::{Notes, Plan};

/// What a cast member's `pitch` may be, in percent.
const PITCHES: RangeInclusive<u32> = 70..=140;
const MAX_VOICE_NAME_BYTES: usize = 64;

/// A line that somebody says, and for which the author named no sound file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpokenLine {
    /// The index of the first mission that has it.
    pub mission: usize,
    /// The name that the player sees.
    pub speaker: String,
    /// Tells the speakers apart, from 0. The campaign's cast comes first, so its numbers outlast changes to the story.
    pub speaker_number: usize,
    /// What is said, on one line and without colour codes.
    pub words: String,
    /// The speaker's `voice`. It is a plain word, which can stand in a program's arguments.
    pub voice: Option<String>,
    /// The speaker's `pitch`, in percent.
    pub pitch: Option<u32>,
}

impl SpokenLine {
    /// Eight hexadecimal digits that change with the speaker or the words, and with nothing else.
    pub fn code(&self) -> String {
        format!("{:08x}", crc32fast::hash(format!("{}: {}", self.speaker, self.words).as_bytes()))
    }
}

/// The sound of a [`SpokenLine`], before the speaker's effect.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(super) bytes: Vec<u8>,
    pub(super) pitch: u32,
}

impl Recording {
    /// The contents of a sound file.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, pitch: 100 }
    }

    /// Has it played higher and faster, or lower and slower, from 70 to 140 percent.
    #[must_use]
    pub fn with_pitch(self, percent: u32) -> Self {
        Self { pitch: percent.clamp(*PITCHES.start(), *PITCHES.end()), ..self }
    }
}

/// The speaker and the words of a line that is to be given a voice.
pub(super) fn unvoiced(speech: &Speech) -> Option<(&str, String)> {
    let (speaker, _) = speech.speaker.as_ref()?;
    let words = plain(&unescape(&speech.words)).split_whitespace().collect::<Vec<_>>().join(" ");
    // A line such as "..." is a silence.
    if speech.voice.is_some() || !words.contains(char::is_alphanumeric) {
        return None;
    }
    Some((speaker, words))
}

pub(super) fn character<'a>(plan: &'a Plan, speech: &Speech) -> Option<&'a format::Character> {
    speech.member.map(|member| &plan.names.cast.members[member].written)
}

/// The lines of a campaign, as they are gathered from one mission after the other.
pub(crate) struct Script {
    speakers: Vec<String>,
    /// The speakers and words of `lines`.
    known: BTreeSet<(String, String)>,
    pub lines: Vec<SpokenLine>,
}

impl Script {
    pub(crate) fn new(campaign: &format::Shared) -> Self {
        let speakers = campaign.cast.0.iter().map(|(name, _)| name.value.clone()).collect();
        Self { speakers, known: BTreeSet::new(), lines: Vec::new() }
    }

    pub(crate) fn add(&mut self, mission: usize, plan: &Plan) {
        for (speech, _) in super::speeches(plan) {
            let Some((speaker, words)) = unvoiced(speech) else { continue };
            if !self.known.insert((speaker.to_owned(), words.clone())) {
                continue;
            }
            let untranslated = speech.member.map_or(speaker, |member| &plan.names.cast.members[member].name);
            let speaker_number = self.number_of(untranslated);
            let character = character(plan, speech);
            self.lines.push(SpokenLine {
                mission,
                speaker: speaker.to_owned(),
                speaker_number,
                words,
                voice: character.and_then(|character| Some(character.voice.as_ref()?.value.clone())),
                pitch: character.and_then(|character| Some(character.pitch.as_ref()?.value)),
            });
        }
    }

    fn number_of(&mut self, speaker: &str) -> usize {
        if let Some(number) = self.speakers.iter().position(|known| same_name(known, speaker)) {
            return number;
        }
        self.speakers.push(speaker.to_owned());
        self.speakers.len() - 1
    }
}

/// Checks the keys of a cast member that concern the voice.
pub(crate) fn check_character(character: &format::Character, notes: &mut Notes) {
    notes.optional(&character.effect, Effect::named);
    notes.optional(&character.voice, check_voice_name);
    if let Some(pitch) = &character.pitch {
        notes.within(pitch, PITCHES);
    }
}

/// The name goes into a speech program's arguments, where it must be neither an option nor a path.
fn check_voice_name(name: &str) -> Result<(), Fault> {
    let is_word = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-+".contains(letter));
    if is_word && name.len() <= MAX_VOICE_NAME_BYTES {
        return Ok(());
    }
    Err(Fault::new("this cannot be the name of a voice").help(
        "name one of the speech program's voices in letters, digits, _, - and +, such as \"en_US-john-medium\"; \
         a sound file is the `voice` of a single line",
    ))
}
