//! Reading a campaign and the files that it names.

use star_edit_chk::text::decode_file;
use toml::de::{DeTable, DeValue};

use crate::Files;
use crate::diagnostic::{Error, Fault};
use crate::format::value::{Node, Raw, Reader, Value};
use crate::format::{self, Entry};
use crate::plan::{Level, Notes};
use crate::source::{Source, Span, Text};

/// The version of the file format that this crate reads.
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
        let top = Span::default();
        let mut head = match loader.add(name, text) {
            Ok(file) => loader.toml(file, read_top).unwrap_or_default(),
            Err(fault) => return Err(Error::new(&[Source::new(name, "")], vec![fault.at(top)])),
        };
        let entries = std::mem::take(&mut head.mission);
        if entries.is_empty() && loader.notes.0.is_empty() {
            loader.notes.add(
                Fault::new("this campaign has no mission")
                    .help("add a [[mission]] table with a `title` and an `archetype`"),
                top,
            );
        } else if entries.len() > MAX_MISSIONS {
            loader.notes.add(
                Fault::new(format!("this campaign has {} missions; the most is {MAX_MISSIONS}", entries.len())),
                top,
            );
        }
        let missions: Vec<_> =
            entries.into_iter().take(MAX_MISSIONS).filter_map(|entry| loader.mission(entry)).collect();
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
    let has = |keys: [&str; 4]| keys.iter().any(|&key| node.get_ref().get(key).is_some());
    if has(["archetype", "win", "phase", "type"]) && !has(["mission", "missions", "Mission", "Missions"]) {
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

    fn load(&mut self, name: &Text) -> Option<usize> {
        if self.bytes > MAX_SOURCE_BYTES {
            return None;
        }
        let file = self.files.read(name).map_err(Fault::new).and_then(|bytes| {
            let text = decode_file(&bytes).map_err(|error| Fault::new(format!("{:?}: {error}", name.value)))?;
            self.add(name, &text)
        });
        self.notes.keep(file, name.span)
    }

    fn toml<T>(&mut self, file: usize, read: fn(&Node<'_>, &mut Reader<'_>) -> T) -> Option<T> {
        let text = &self.sources[file].text;
        let table = DeTable::parse(text)
            .map_err(|error| syntax_fault(text, &error).at(Span::new(file, error.span().unwrap_or(0..0))));
        let table = table.map_err(|problem| self.notes.0.push(problem)).ok()?;
        let node = Node::new(0..0, DeValue::Table(table.into_inner()));
        let mut reader = Reader { file, text, problems: &mut self.notes.0 };
        // A later format may have any keys, so nothing else is worth telling about it.
        if let Some(version) =
            node.get_ref().get("format").map(|version| format::value::Count::read(version, &mut reader))
            && *version != FORMAT_VERSION
        {
            let fault = Fault::new(format!(
                "this file is in format {}, and this Star-Edit reads format {FORMAT_VERSION}",
                *version
            ));
            self.notes.add(fault.help("update Star-Edit, or write format = 1"), version.span);
            return None;
        }
        Some(read(&node, &mut reader))
    }

    fn mission(&mut self, entry: Entry) -> Option<Mission> {
        let mut keys = match entry {
            Entry::Inline(keys) => *keys,
            Entry::File(name) => self.load(&name).and_then(|file| self.toml(file, format::Mission::read))?,
        };
        if keys.title.is_empty() && self.notes.0.is_empty() {
            self.notes.add(Fault::new("this mission's title is empty"), keys.title.span);
        }
        let own_triggers =
            std::mem::take(&mut keys.triggers).into_iter().filter_map(|raw| self.own_triggers(raw)).collect();
        Some(Mission { keys, own_triggers })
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

fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let fault = Fault::new(format!("this is not valid TOML: {}", error.message().trim()));
    let rest = text.get(error.span().map_or(0, |span| span.start)..).unwrap_or_default();
    let line = rest.lines().next().unwrap_or_default();
    match error.message() {
        _ if line.starts_with(['“', '”', '‘', '’']) => fault.help("use straight quotes: \" instead of “ and ”"),
        _ if line.starts_with(['\u{a0}', '\u{3000}', '\u{200b}']) => {
            fault.help("this is a no-break or special space; type an ordinary one")
        }
        message if message.contains("escape") => fault.help("write file names with / instead of \\"),
        message if message.contains("duplicate key") => {
            fault.help("a table that comes several times has double brackets, as in [[mission.wave]]")
        }
        _ if text.trim_start().starts_with(['{', '`']) => fault.help("give plain TOML, not JSON or a fenced block"),
        _ => fault,
    }
}
