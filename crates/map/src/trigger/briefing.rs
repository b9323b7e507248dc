//! Spoken lines: as a briefing with its portraits and timing, or as a transmission during the game.

use star_edit_chk::{LocationId, StringId, TriggerList, UnitTraits, UnitType};
use star_edit_triggers::{Action, Briefing, BriefingAction, Group, Modifier, clock};

use crate::{Editor, Error, Map};

/// The most lines in a briefing made by [`Editor::set_briefing`].
pub const MAX_BRIEFING_LINES: usize = 1000;

const FRAMES: usize = 4;
/// The breath between two lines.
const PAUSE_MS: u32 = 400;

/// Something that is said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Whose portrait talks. Without one, the line is narration.
    pub speaker: Option<UnitType>,
    /// The words, with control bytes as they are.
    pub text: String,
    /// The path of a sound in the map or in the game.
    pub sound: Option<String>,
    /// How long it lasts in real milliseconds. Without it, that is the length of the sound, or a reading time.
    pub duration_ms: Option<u32>,
}

impl Line {
    /// A line with a talking portrait.
    pub fn spoken(speaker: UnitType, text: impl Into<String>) -> Self {
        Self { speaker: Some(speaker), ..Self::narrated(text) }
    }

    /// A line that nobody is shown saying.
    pub fn narrated(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Plays a sound with it.
    #[must_use]
    pub fn with_sound(self, path: impl Into<String>) -> Self {
        Self { sound: Some(path.into()), ..self }
    }

    /// Fixes how long it lasts.
    #[must_use]
    pub fn with_duration_ms(self, duration_ms: u32) -> Self {
        Self { duration_ms: Some(duration_ms), ..self }
    }

    /// Checks that the speaker has a portrait, since showing one that does not exist is reputed to crash the game.
    ///
    /// # Errors
    /// [`Error::NoPortrait`].
    pub fn check(&self) -> Result<(), Error> {
        self.speaker.filter(|unit| !unit.is(UnitTraits::PORTRAIT)).map_or(Ok(()), |unit| Err(Error::NoPortrait(unit)))
    }
}

impl Map {
    /// How long a line lasts in this map, in real milliseconds.
    pub fn duration_ms(&self, line: &Line) -> u32 {
        line.duration_ms.or_else(|| self.sound_ms(line)).unwrap_or_else(|| clock::reading_ms(&line.text))
    }

    fn sound_ms(&self, line: &Line) -> Option<u32> {
        Some(self.sound_info(line.sound.as_deref()?)?.duration_ms)
    }
}

impl Editor<'_> {
    /// The actions that say a line during the game, and wait until it is over. The speaker is marked if it stands in
    /// `location`.
    ///
    /// # Errors
    /// If the speaker has no portrait, or the text finds no room.
    pub fn say(&mut self, line: &Line, location: LocationId) -> Result<Vec<Action>, Error> {
        let (text, sound) = self.strings_of(line)?;
        let (duration_ms, sound_ms) = (self.duration_ms(line), self.sound_ms(line).unwrap_or(0));
        if let Some(unit) = line.speaker {
            return Ok(vec![Action::transmission(
                true,
                text,
                unit,
                location,
                Modifier::SET_TO,
                duration_ms,
                sound,
                sound_ms,
            )]);
        }
        let play = (sound != StringId::NONE).then_some(Action::play_wav(sound, sound_ms));
        Ok(play.into_iter().chain([Action::display_text(true, text), Action::wait(duration_ms)]).collect())
    }

    /// Replaces the briefing with one that shows every player the objectives and plays the lines in order. A speaker
    /// appears with its first line. A fifth speaker takes the frame of the one who is silent for longest from then on.
    ///
    /// # Errors
    /// If a speaker has no portrait, there are more than [`MAX_BRIEFING_LINES`], or the text finds no room.
    pub fn set_briefing(&mut self, objectives: &str, lines: &[Line]) -> Result<(), Error> {
        Error::check_limit("the number of lines", lines.len(), MAX_BRIEFING_LINES)?;
        self.splice_triggers(TriggerList::Briefing, 0..self.scenario().briefings().len(), &[])?;
        let record = || Briefing::briefing([Group::ALL_PLAYERS]);
        if !objectives.is_empty() {
            let text = self.intern(objectives)?;
            self.add_trigger(&record().then(BriefingAction::mission_objectives(text)))?;
        }
        let mut frames = [None; FRAMES];
        for (index, line) in lines.iter().enumerate() {
            let (text, sound) = self.strings_of(line)?;
            let (duration_ms, later) = (self.duration_ms(line), &lines[index + 1..]);
            let mut actions = Vec::new();
            if let Some(speaker) = line.speaker {
                let frame = frame_for(speaker, &frames, later);
                let (slot, shown) = (frame as u32, frames[frame].replace(speaker));
                if shown != Some(speaker) {
                    actions.extend(shown.map(|_| BriefingAction::hide_portrait(slot)));
                    actions.push(BriefingAction::show_portrait(speaker, slot));
                }
                // The last value is also how long the text stays, so it is not the length of the sound.
                actions.push(BriefingAction::transmission(
                    text,
                    slot,
                    Modifier::SET_TO,
                    duration_ms,
                    sound,
                    duration_ms,
                ));
            } else {
                let sound_ms = self.sound_ms(line).unwrap_or(0);
                actions.extend((sound != StringId::NONE).then_some(BriefingAction::play_wav(sound, sound_ms)));
                actions.extend([BriefingAction::text_message(text, duration_ms), BriefingAction::wait(duration_ms)]);
            }
            actions.extend((!later.is_empty()).then_some(BriefingAction::wait(PAUSE_MS)));
            self.add_trigger(&actions.into_iter().fold(record(), Briefing::then))?;
        }
        Ok(())
    }

    fn strings_of(&mut self, line: &Line) -> Result<(StringId, StringId), Error> {
        line.check()?;
        Ok((self.intern(&line.text)?, self.intern(line.sound.as_deref().unwrap_or_default())?))
    }
}

/// The frame that shows the speaker, or else an empty one, or else the one that is needed last.
fn frame_for(speaker: UnitType, frames: &[Option<UnitType>; FRAMES], later: &[Line]) -> usize {
    let holding = |unit| frames.iter().position(|&shown| shown == unit);
    let next_use = |&frame: &usize| later.iter().position(|line| line.speaker == frames[frame]).unwrap_or(usize::MAX);
    holding(Some(speaker)).or_else(|| holding(None)).or_else(|| (0..FRAMES).rev().max_by_key(next_use)).unwrap_or(0)
}
