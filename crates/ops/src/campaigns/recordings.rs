//! Finding a sound for each spoken line: a file that somebody recorded, or else the speech program's.

use std::collections::BTreeMap;
use std::fmt::Write;

use star_edit_campaign::{Build, Campaign, Language, SpokenLine};
use star_edit_chk::dialect::{and_list, and_list_within};

use super::CampaignFiles;
use super::results::{BuiltCampaign, VoiceSummary};
use super::speech::{Utterance, VoiceCommand};
use crate::folder::{Entry, write_all};
use crate::{Context, Error, ErrorKind, Reply, Result};

const SCRIPT_FILE: &str = "script.txt";
const CACHE: &str = "voices";

/// Speakers who share a voice get these pitches in turn, in percent.
const PITCHES: [u32; 7] = [100, 90, 111, 83, 120, 95, 105];

/// The lines of one build, and what has become of them.
pub(super) struct Studio<'a> {
    language: &'a Language,
    lines: &'a [SpokenLine],
    /// The subfolder beside the campaign that holds the script and the recordings.
    folder: String,
    pub(super) summary: VoiceSummary,
    notes: Vec<String>,
}

/// How the program is to speak one speaker's lines.
struct Casting {
    voice: String,
    pitch: u32,
}

fn key(line: &SpokenLine) -> (String, String) {
    (line.speaker.clone(), line.words.clone())
}

impl<'a> Studio<'a> {
    pub(super) fn new(campaign: &Campaign, language: &'a Language, lines: &'a [SpokenLine]) -> Self {
        let folder = if *language == campaign.language() { "voices".to_owned() } else { format!("voices-{language}") };
        Self { language, lines, folder, summary: VoiceSummary::default(), notes: Vec::new() }
    }

    /// Takes the files that are named as the script says. Only the code in a name counts, so numbers may shift.
    pub(super) fn pick_up(&mut self, files: &mut CampaignFiles<'_>) {
        let Ok(folder) = files.folder.find_relative(&self.folder).and_then(|entry| entry.as_folder()) else { return };
        if folder.find_relative(SCRIPT_FILE).is_err() && folder.files(|name| code_in(name).is_some()).is_empty() {
            return;
        }
        let by_code: BTreeMap<String, &SpokenLine> = self.lines.iter().map(|line| (line.code(), line)).collect();
        let mut strays = Vec::new();
        for entry in folder.files(|name| !name.starts_with('.') && !name.eq_ignore_ascii_case(SCRIPT_FILE)) {
            match code_in(entry.label()).and_then(|code| by_code.get(&code)) {
                Some(line) => _ = files.recordings.insert(key(line), (entry, 100)),
                None if entry.label().starts_with(|first: char| first.is_ascii_digit()) => {
                    strays.push(entry.label().to_owned());
                }
                None => {}
            }
        }
        self.summary.recorded = files.recordings.len();
        if !strays.is_empty() && !self.lines.is_empty() {
            self.notes.push(format!(
                "No line belongs to {} in {:?}: its words have changed, or the file is not named as in {SCRIPT_FILE}.",
                and_list_within(5, &strays),
                self.folder
            ));
        }
    }

    /// Has the operator's program speak the other lines, unless the cache holds them.
    pub(super) fn speak(&mut self, files: &mut CampaignFiles<'_>, missions: usize, context: &Context) -> Result<()> {
        let workspace = files.workspace;
        let Some(command) = &workspace.config.voice_command else { return Ok(()) };
        if self.lines.len() == files.recordings.len() {
            return Ok(());
        }
        workspace.check_may_change()?;
        let home = if workspace.files.names_are_paths() { files.folder.clone() } else { workspace.files.maps()? };
        let cache = home.state_folder(CACHE, true)?;
        let mut cached: BTreeMap<String, Entry> =
            cache.files(|_| true).into_iter().map(|entry| (entry.label().to_owned(), entry)).collect();

        let cast = self.cast(command);
        let utterance = |line: &'a SpokenLine| Utterance {
            words: &line.words,
            voice: &cast[&(line.speaker_number, line.voice.clone(), line.pitch)].voice,
            language: self.language,
        };
        let lines: Vec<_> = self.lines.iter().filter(|line| !files.recordings.contains_key(&key(line))).collect();
        let to_speak = lines.iter().filter(|line| !cached.contains_key(&command.cache_file(&utterance(line)))).count();
        for &line in &lines {
            let file = command.cache_file(&utterance(line));
            if cached.contains_key(&file) {
                self.summary.cached += 1;
            } else {
                let done = self.summary.spoken;
                if done > 0 && context.is_out_of_time() {
                    return Err(unfinished(to_speak - done, lines.len()));
                }
                let entry = cache.output(&file)?;
                write_all(&[(entry.clone(), &command.speak(&utterance(line), context)?)], true, false)?;
                cached.insert(file.clone(), entry);
                self.summary.spoken += 1;
                let message = format!("{}: {}", line.speaker, line.words);
                context.report(done as u64 + 1, Some((to_speak + missions) as u64), &message);
            }
            let Casting { voice, pitch } = &cast[&(line.speaker_number, line.voice.clone(), line.pitch)];
            files.recordings.insert(key(line), (cached[&file].clone(), *pitch));
            let voice = if command.takes_a_voice() { format!("{voice}, ") } else { String::new() };
            self.summary.cast.insert(line.speaker.clone(), format!("{voice}pitch {pitch}"));
        }
        self.summary.available.clone_from(&command.voices);
        Ok(())
    }

    /// Gives every speaker a voice, by number and by the keys that the author gave.
    fn cast(&mut self, command: &VoiceCommand) -> BTreeMap<(usize, Option<String>, Option<u32>), Casting> {
        let offered = self.voices_for_language(command);
        let mut cast = BTreeMap::new();
        for line in self.lines {
            let key = (line.speaker_number, line.voice.clone(), line.pitch);
            if cast.contains_key(&key) {
                continue;
            }
            let own = line.voice.as_ref().filter(|_| command.takes_a_voice()).and_then(|voice| {
                if command.voices.is_empty() {
                    return Some(voice);
                }
                offered.iter().find(|known| known.eq_ignore_ascii_case(voice))
            });
            if let (Some(voice), None) = (&line.voice, own) {
                let offer = if command.takes_a_voice() { and_list(&offered) } else { "no choice of voices".to_owned() };
                let speaker = &line.speaker;
                self.notes
                    .push(format!("{speaker} does not get the voice {voice:?}: the speech program offers {offer}."));
            }
            let casting = match own {
                Some(voice) => Casting { voice: voice.clone(), pitch: line.pitch.unwrap_or(100) },
                None => Casting {
                    voice: offered[line.speaker_number % offered.len()].clone(),
                    pitch: line.pitch.unwrap_or(PITCHES[line.speaker_number / offered.len() % PITCHES.len()]),
                },
            };
            cast.insert(key, casting);
        }
        cast
    }

    /// Never empty. Voices whose names begin with the language, as `de_DE-thorsten` does, are preferred.
    fn voices_for_language(&self, command: &VoiceCommand) -> Vec<String> {
        if command.voices.is_empty() || !command.takes_a_voice() {
            return vec![self.language.to_string()];
        }
        let is_native = |voice: &&String| voice.split(['_', '-', '+']).next() == Some(self.language.primary());
        let native: Vec<String> = command.voices.iter().filter(is_native).cloned().collect();
        if native.is_empty() { command.voices.clone() } else { native }
    }

    /// Writes the list of lines and file names for people to record from, and gives its path.
    pub(super) fn write_script(&self, files: &CampaignFiles<'_>, build: &Build) -> Result<String> {
        let mut text = format!(
            "\u{feff}Recording script: {}\n\n\
             Save each line in this folder under its name, as WAV, MP3, M4A, Ogg or FLAC, and build again.\n\
             The code at the end of a name ties the file to the words, so a line that changes needs a new recording.\n",
            build.title
        );
        for (index, line) in self.lines.iter().enumerate() {
            if index == 0 || self.lines[index - 1].mission != line.mission {
                _ = write!(text, "\n== {}. {} ==\n", line.mission + 1, build.missions[line.mission].title);
            }
            let speaker: String = line.speaker.chars().filter(|letter| letter.is_alphanumeric()).take(24).collect();
            let name = format!("{:03}-{}-{}.wav", index + 1, speaker.to_lowercase(), line.code());
            _ = write!(text, "\n{name}\n{}: {}\n", line.speaker, line.words);
        }
        let entry = files.folder.make_subfolder(&self.folder)?.output(SCRIPT_FILE)?;
        write_all(&[(entry.clone(), text.replace('\n', "\r\n").as_bytes())], true, false)?;
        Ok(entry.path().to_string_lossy().into_owned())
    }

    pub(super) fn report(mut self, reply: &mut Reply<BuiltCampaign>) {
        let voiced = self.summary.spoken + self.summary.cached + self.summary.recorded;
        if voiced > 0 {
            self.summary.silent = self.lines.len() - voiced;
            reply.result.voices = Some(self.summary);
        }
        reply.add_notes(self.notes);
    }
}

/// The code in a name such as `007-vega-3fa9c2d1.wav`, or in `007-vega-3fa9c2d1.wav.mp3`, as Windows may save it.
fn code_in(name: &str) -> Option<String> {
    let code = name.split('.').next()?.rsplit('-').next()?;
    let is_code = code.len() == 8 && code.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_code.then(|| code.to_ascii_lowercase())
}

fn unfinished(left: usize, lines: usize) -> Error {
    let message = format!(
        "no map is written yet: {} of {lines} lines are spoken and kept, and the time for one call is up. Build again \
         to go on with the other {left}",
        lines - left
    );
    Error::new(ErrorKind::LimitExceeded, message)
}
