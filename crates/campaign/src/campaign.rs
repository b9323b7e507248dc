//! Reading a campaign and the files that it names.

use star_edit_chk::text::decode_file;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Error, Fault, Problem};
use crate::files::hint_at_backslash;
use crate::format::value::{Count, Node, Raw, Reader, Value};
use crate::format::{self, Entry};
use crate::plan::{Level, Notes};
use crate::source::{Source, Span, Text};
use crate::{Files, branches};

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
}

impl Campaign {
    /// Reads a campaign file, or a file with the keys of one mission. `name` is what diagnostics call it.
    ///
    /// To get `text` from bytes in any common encoding, use [`star_edit_chk::text::decode_file`].
    ///
    /// # Errors
    /// Every syntax error, unknown key, value of the wrong type and missing mission file.
    pub fn parse(name: &str, text: &str, files: &dyn Files) -> Result<Self, Error> {
        let mut loader = Loader { files, sources: Vec::new(), bytes: 0, notes: Notes::default() };
        let mut head = match loader.add(name, text) {
            Ok(file) => loader.toml(file, read_top).unwrap_or_default(),
            Err(fault) => return Err(Error::new(&[Source::new(name, "")], vec![fault.at(Span::default())])),
        };
        let missions = loader.missions(std::mem::take(&mut head.mission));
        let Loader { sources, mut notes, .. } = loader;
        let levels = Level::all(&head, &mut notes);
        let audio_budget = notes.optional(&head.audio_budget, crate::phrase::bytes).unwrap_or(DEFAULT_AUDIO_BUDGET);
        match notes.or(()) {
            Ok(()) => Ok(Self { sources, head, missions, levels, audio_budget }),
            Err(problems) => Err(Error::new(&sources, problems)),
        }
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

/// A file with no list of missions but with a goal is one mission.
fn read_top(node: &Node<'_>, reader: &mut Reader<'_>) -> format::Campaign {
    let has = |keys: &[&str]| keys.iter().any(|&key| node.get_ref().get(key).is_some());
    if has(&["archetype", "win", "phase", "type", "ending"]) && !has(&["mission", "missions", "Mission", "Missions"]) {
        let mission = Entry::Inline(Box::new(format::Mission::read(node, reader)));
        return format::Campaign { mission: vec![mission], ..format::Campaign::default() };
    }
    format::Campaign::read(node, reader)
}

impl Loader<'_> {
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
        let file = self.read(name).and_then(|text| self.add(name, &text));
        self.notes.keep(file, name.span)
    }

    fn read(&self, name: &str) -> Result<String, Fault> {
        let bytes = self.files.read(name).map_err(|error| hint_at_backslash(Fault::new(error), name))?;
        let text = decode_file(&bytes).map_err(|error| Fault::new(format!("{name:?}: {error}")))?;
        Ok(text.into_owned())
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
                file: format!("mission{:02}.scx", index + 1),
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

fn check_version(version: u32, latest: u32) -> Result<(), Fault> {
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
