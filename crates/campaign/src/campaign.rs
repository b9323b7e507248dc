//! Reading a campaign and the files that it names.

use star_edit_chk::text::{Guess, TextFile};
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Error, Fault, Problem, Severity};
use crate::files::hint_at_backslash;
use crate::format::value::{Count, Node, Raw, Reader, Value};
use crate::format::{self, Entry};
use crate::plan::{Level, Notes};
use crate::source::{Source, Span, Text};
use crate::{Files, branches, voices, wording};

/// The latest version of the file format. This crate reads it and every earlier one.
pub const FORMAT_VERSION: u32 = 1;
/// The most missions in a campaign.
pub const MAX_MISSIONS: usize = 200;
/// The most text in all of a campaign's files together, in bytes.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

const DEFAULT_AUDIO_BUDGET: u64 = 100_000_000;

/// A campaign as its author wrote it, read and checked for unknown keys, ready to [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct Campaign {
    pub(crate) sources: Vec<Source>,
    pub(crate) head: format::Campaign,
    pub(crate) missions: Vec<Mission>,
    pub(crate) levels: Vec<Level>,
    pub(crate) audio_budget: u64,
    /// From reading its files. Every build repeats them.
    pub(crate) warnings: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mission {
    pub keys: format::Mission,
    pub own_triggers: Vec<OwnTriggers>,
    /// The name of its map, such as `mission01.scx`.
    pub file: String,
    /// The index of the mission that a victory leads to, unless an ending names another.
    pub following: Option<usize>,
}

/// Triggers that the author wrote out.
#[derive(Clone, Debug)]
pub(crate) enum OwnTriggers {
    /// The span is that of the text itself, so that its lines can be counted from there.
    Text(Text),
    Table(Span, serde_json::Value),
}

struct Loader<'a> {
    files: &'a dyn Files,
    sources: Vec<Source>,
    bytes: usize,
    notes: Notes,
    warnings: Vec<Problem>,
}

impl Campaign {
    /// Reads a campaign file, or a file with the keys of one mission. `name` is what diagnostics call it.
    ///
    /// # Errors
    /// Every syntax error, unknown key, value of the wrong type and missing mission file.
    pub fn parse(name: &str, text: &str, files: &dyn Files) -> Result<Self, Error> {
        let mut loader = Loader::new(files);
        let file = loader.add(name, text);
        loader.campaign(name, file)
    }

    /// As [`parse`](Self::parse), for the file of that name among `files`, in any common encoding.
    ///
    /// # Errors
    /// The same, or if the file cannot be read.
    pub fn read(name: &str, files: &dyn Files) -> Result<Self, Error> {
        let mut loader = Loader::new(files);
        let file = loader.add_file(name);
        loader.campaign(name, file)
    }

    /// Its title, or else that of its first mission.
    pub fn title(&self) -> &str {
        self.head.title.as_ref().unwrap_or(&self.missions[0].keys.title)
    }

    /// The titles of its missions, in order. There is at least one.
    pub fn mission_titles(&self) -> impl ExactSizeIterator<Item = &str> {
        self.missions.iter().map(|mission| mission.keys.title.as_str())
    }

    /// The names of its difficulty levels.
    pub fn difficulties(&self) -> impl ExactSizeIterator<Item = &str> {
        self.levels.iter().map(|level| level.name.as_str())
    }
}

/// The name of the map of the mission with that index.
pub(crate) fn map_file(index: usize) -> String {
    format!("mission{:02}.scx", index + 1)
}

/// A file with no list of missions but with a goal is one mission.
pub(crate) fn is_one_mission(top: &DeValue<'_>) -> bool {
    let has = |keys: &[&str]| keys.iter().any(|&key| top.get(key).is_some());
    has(&["archetype", "win", "phase", "type", "ending", "boss"])
        && !has(&["mission", "missions", "Mission", "Missions"])
}

fn read_top(node: &Node<'_>, reader: &mut Reader<'_>) -> format::Campaign {
    if is_one_mission(node.get_ref()) {
        let mission = Entry::Inline(Box::new(format::Mission::read(node, reader)));
        return format::Campaign { mission: vec![mission], ..format::Campaign::default() };
    }
    format::Campaign::read(node, reader)
}

impl<'a> Loader<'a> {
    fn new(files: &'a dyn Files) -> Self {
        Self { files, sources: Vec::new(), bytes: 0, notes: Notes::default(), warnings: Vec::new() }
    }

    /// `file` is what came of adding the campaign's own file.
    fn campaign(mut self, name: &str, file: Result<usize, Fault>) -> Result<Campaign, Error> {
        let mut head = match file {
            Ok(file) => self.toml(file, read_top).unwrap_or_default(),
            Err(fault) => return Err(Error::new(&[Source::new(name, "")], vec![fault.at(Span::default())])),
        };
        let missions = self.missions(std::mem::take(&mut head.mission));
        let Self { sources, mut notes, warnings, .. } = self;
        for keys in missions.iter().map(|mission| &mission.keys.shared).chain([&head.shared]) {
            wording::check_keys(keys, &mut notes);
            for (_, character) in &keys.cast.0 {
                voices::check_character(character, &mut notes);
            }
        }
        let levels = Level::all(&head, &mut notes);
        let audio_budget = notes.optional(&head.audio_budget, crate::phrase::bytes).unwrap_or(DEFAULT_AUDIO_BUDGET);
        match notes.or(()) {
            Ok(()) => Ok(Campaign { sources, head, missions, levels, audio_budget, warnings }),
            Err(problems) => Err(Error::new(&sources, problems)),
        }
    }

    fn add(&mut self, name: &str, text: &str) -> Result<usize, Fault> {
        self.bytes = self.bytes.saturating_add(text.len());
        if self.bytes > MAX_SOURCE_BYTES {
            return Err(Fault::new(format!(
                "the campaign's files hold more than {} MiB of text",
                MAX_SOURCE_BYTES >> 20
            )));
        }
        self.sources.push(Source::new(name, text));
        Ok(self.sources.len() - 1)
    }

    /// Adds the file of that name to the sources, and gives its index.
    fn load(&mut self, name: &Text) -> Option<usize> {
        if self.bytes > MAX_SOURCE_BYTES {
            return None;
        }
        let file = self.add_file(name);
        self.notes.keep(file, name.span)
    }

    fn add_file(&mut self, name: &str) -> Result<usize, Fault> {
        let bytes = self.files.read(name).map_err(|error| hint_at_backslash(Fault::new(error), name))?;
        let decoded = TextFile::decode(&bytes, self.files.code_page())
            .map_err(|error| Fault::new(format!("{name:?}: {error}")))?;
        let file = self.add(name, &decoded.text)?;
        if let Some(guess) = &decoded.guess {
            self.warnings.push(guess_warning(guess, &self.sources[file], file));
        }
        Ok(file)
    }

    fn toml<T>(&mut self, file: usize, read: fn(&Node<'_>, &mut Reader<'_>) -> T) -> Option<T> {
        let text = &self.sources[file].text;
        let table = match DeTable::parse(text) {
            Ok(table) => table,
            Err(error) => {
                self.notes.0.push(syntax_problem(&self.sources[file], file, &error));
                return None;
            }
        };
        let node = Node::new(0..0, DeValue::Table(table.into_inner()));
        let mut reader = Reader { file, text, problems: &mut self.notes.0 };
        if let Some(version) = node.get_ref().get("format") {
            let version = Count::read(version, &mut reader);
            // A later format may have any keys, so nothing else is worth telling about it.
            if let Err(fault) = check_version(*version, FORMAT_VERSION) {
                self.notes.add(fault, version.span);
                return None;
            }
        }
        Some(read(&node, &mut reader))
    }

    fn missions(&mut self, entries: Vec<Entry>) -> Vec<Mission> {
        if entries.is_empty() && self.notes.0.is_empty() {
            let fault = Fault::new("this campaign has no mission")
                .help("add a [[mission]] table with a `title` and an `archetype`");
            self.notes.add(fault, Span::default());
        } else if entries.len() > MAX_MISSIONS {
            let fault = Fault::new(format!("this campaign has {} missions; the most is {MAX_MISSIONS}", entries.len()));
            self.notes.add(fault, Span::default());
        }
        let mut written: Vec<_> = entries.into_iter().take(MAX_MISSIONS).filter_map(|entry| self.keys(entry)).collect();
        // A mission that could not be read would make the links to it look dead.
        let following =
            if self.notes.0.is_empty() { branches::resolve(&mut written, &mut self.notes) } else { Vec::new() };

        let mut missions = Vec::new();
        for (index, mut keys) in written.into_iter().enumerate() {
            if keys.title.is_empty() && self.notes.0.is_empty() {
                self.notes.add(Fault::new("this mission's title is empty"), keys.title.span);
            }
            let triggers = std::mem::take(&mut keys.triggers);
            missions.push(Mission {
                keys,
                own_triggers: triggers.into_iter().filter_map(|raw| self.own_triggers(raw)).collect(),
                file: map_file(index),
                following: following.get(index).copied().flatten(),
            });
        }
        missions
    }

    fn keys(&mut self, entry: Entry) -> Option<format::Mission> {
        match entry {
            Entry::Inline(keys) => Some(*keys),
            Entry::File(name) => {
                let file = self.load(&name)?;
                self.toml(file, format::Mission::read)
            }
        }
    }

    fn own_triggers(&mut self, Raw(raw): Raw) -> Option<OwnTriggers> {
        let Some(text) = raw.as_str() else { return Some(OwnTriggers::Table(raw.span, raw.value)) };
        if text.contains(['(', '{', '\n']) && !text.ends_with(".txt") {
            let written = &self.sources[raw.span.file].text[raw.span.start..raw.span.end];
            let opening = ["\"\"\"\n", "'''\n"]
                .iter()
                .find(|quotes| written.starts_with(**quotes))
                .map_or(0, |quotes| quotes.len());
            return Some(OwnTriggers::Text(Span { start: raw.span.start + opening, ..raw.span }.holding(text)));
        }
        let file = self.load(&raw.span.holding(text))?;
        let text = &self.sources[file].text;
        Some(OwnTriggers::Text(Span::new(file, 0..text.len()).holding(text.as_str())))
    }
}

pub(crate) fn guess_warning(guess: &Guess, source: &Source, file: usize) -> Problem {
    let start = source.text.find(|letter: char| !letter.is_ascii()).unwrap_or(0);
    let fault =
        Fault::new(guess).help("if that is wrong, save the file as UTF-8, or give its `encoding`, such as cp1250");
    fault.at(Span::new(file, start..start + 1)).found_by(Severity::Warning, "encoding")
}

pub(crate) fn check_version(version: u32, latest: u32) -> Result<(), Fault> {
    if (1..=latest).contains(&version) {
        return Ok(());
    }
    let fault = Fault::new(format!("this file is in format {version}, and this Star-Edit reads format {latest}"));
    Err(fault.help(format!("update Star-Edit, or write format = {latest}")))
}

/// The parser's message, with advice that is drawn from the text at the fault.
pub(crate) fn syntax_problem(source: &Source, file: usize, error: &toml::de::Error) -> Problem {
    let range = error.span().unwrap_or(0..0);
    let fault = Fault::new(format!("this is not valid TOML: {}", error.message().trim()));
    let fault = match syntax_advice(source, source.text.floor_char_boundary(range.start)) {
        Some(advice) => fault.help(advice),
        None => fault,
    };
    fault.at(Span::new(file, range))
}

fn syntax_advice(source: &Source, offset: usize) -> Option<&'static str> {
    let text = &source.text;
    let (_, line) = source.line_at(offset);
    let before = &text[line.start..offset];
    let after = &text[offset..line.end];
    let whole_line = text[line.clone()].trim();
    let is_repeated_header = whole_line.starts_with('[')
        && !whole_line.starts_with("[[")
        && text[..line.start].lines().any(|earlier| earlier.trim() == whole_line);

    if after.starts_with(['“', '”', '‘', '’']) {
        Some("use straight quotes: \" instead of “ and ”")
    } else if after.starts_with(['\u{a0}', '\u{3000}', '\u{200b}']) {
        Some("this is a no-break or special space; type an ordinary one")
    } else if text.trim_start().starts_with(['{', '`']) {
        Some("give plain TOML, not JSON or a fenced block")
    } else if before.rsplit('"').next().is_some_and(|in_quotes| in_quotes.contains('\\')) {
        Some("write file names with / instead of \\")
    } else if is_repeated_header {
        Some("a table that comes several times has double brackets, as in [[mission.wave]]")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::check_version;

    #[test]
    fn every_version_up_to_the_latest_is_read() {
        assert_eq!([0, 1, 2, 3, 4].map(|version| check_version(version, 3).is_ok()), [false, true, true, true, false]);
    }
}
