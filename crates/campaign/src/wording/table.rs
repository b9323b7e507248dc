//! A campaign's texts in another language: the file `texts-CODE.toml`.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use star_edit_chk::text::TextFile;
use toml::de::{DeTable, DeValue};

use super::{Language, Phrase};
use crate::campaign::{FORMAT_VERSION, MAX_SOURCE_BYTES, check_version, guess_warning, syntax_problem};
use crate::diagnostic::{Error, Fault, Problem};
use crate::format::value::{Count, Node, Reader, Value};
use crate::source::{Source, Span, Text};
use crate::{EditError, Files};

pub(super) const TEXTS: &str = "texts";
pub(super) const PHRASES: &str = "phrases";

/// Entries whose translation is empty are left out. Spans count within `source` alone.
#[derive(Debug)]
pub(crate) struct Table {
    pub(super) language: Language,
    pub(super) source: Source,
    /// By the text as the campaign has it. The span is that of this key.
    pub(super) texts: BTreeMap<String, Text>,
    pub(super) phrases: BTreeMap<Phrase, String>,
    pub(super) warnings: Vec<Problem>,
}

impl Table {
    /// A file that does not exist is an empty table.
    pub(crate) fn load(language: &Language, files: &dyn Files) -> Result<Self, Error> {
        let name = language.table_file();
        let unreadable =
            |cause: String| Error::new(&[Source::new(&name, "")], vec![Fault::new(cause).at(Span::default())]);
        let bytes = match files.read(&name) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(unreadable(error.to_string())),
        };
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(unreadable(format!("a table holds at most {} MiB of text", MAX_SOURCE_BYTES >> 20)));
        }
        let file = TextFile::decode(&bytes, files.code_page()).map_err(|error| unreadable(error.to_string()))?;
        let mut table = Self::parse(language, &file.text)?;
        table.warnings.extend(file.guess.map(|guess| guess_warning(&guess, &table.source, 0)));
        Ok(table)
    }

    fn parse(language: &Language, text: &str) -> Result<Self, Error> {
        let source = Source::new(&language.table_file(), text);
        let mut table = Self {
            language: language.clone(),
            source: source.clone(),
            texts: BTreeMap::new(),
            phrases: BTreeMap::new(),
            warnings: Vec::new(),
        };
        let mut problems = Vec::new();
        match DeTable::parse(&source.text) {
            Ok(top) => table.read(top.get_ref(), &mut Reader { file: 0, text: &source.text, problems: &mut problems }),
            Err(error) => problems.push(syntax_problem(&source, 0, &error)),
        }
        if problems.is_empty() { Ok(table) } else { Err(Error::new(&[source], problems)) }
    }

    fn read(&mut self, top: &DeTable<'_>, reader: &mut Reader<'_>) {
        for (key, value) in top {
            match key.get_ref().to_lowercase().as_str() {
                "format" => {
                    let version = Count::read(value, reader);
                    if let Err(fault) = check_version(*version, FORMAT_VERSION) {
                        reader.problems.push(fault.at(version.span));
                        return;
                    }
                }
                TEXTS => {
                    for (original, translation) in entries(value, reader) {
                        self.texts.insert(original.value, original.span.holding(translation.value));
                    }
                }
                PHRASES => {
                    for (key, wording) in entries(value, reader) {
                        match Phrase::named(&key).and_then(|phrase| phrase.check_blanks(&wording).map(|()| phrase)) {
                            Ok(phrase) => _ = self.phrases.insert(phrase, wording.value),
                            Err(fault) => reader.problems.push(fault.at(key.span)),
                        }
                    }
                }
                _ => {
                    let fault = Fault::new("a table of texts has only `format`, [texts] and [phrases]").help(
                        "write [texts] above the entries, and each as \"the campaign's text\" = \"its translation\"",
                    );
                    reader.problems.push(fault.at(reader.span(key)));
                }
            }
        }
    }

    pub(super) fn text(&self, original: &str) -> Option<&str> {
        self.texts.get(original).map(|translation| translation.as_str())
    }

    pub(super) fn phrase(&self, phrase: Phrase) -> Option<&str> {
        self.phrases.get(&phrase).map(String::as_str)
    }
}

/// Unlike the tables of a campaign, these may have any number of entries.
fn entries(node: &Node<'_>, reader: &mut Reader<'_>) -> Vec<(Text, Text)> {
    let Some(table) = node.get_ref().as_table() else {
        return reader.expected("a table of \"text\" = \"translation\"", node);
    };
    let mut entries = Vec::new();
    for (key, value) in table {
        let translation = Text::read(value, reader);
        if !translation.is_empty() {
            entries.push((reader.span(key).holding(key.get_ref().trim()), translation));
        }
    }
    entries
}

/// The text of the table `old` with the entries of `new` in it. Comments and the other entries stay.
pub(crate) fn merge_tables(language: &Language, old: &str, new: &str) -> Result<String, EditError> {
    let has_header =
        new.lines().any(|line| ["[texts]", "[phrases]"].iter().any(|header| line.trim().starts_with(header)));
    let new = if has_header { new.to_owned() } else { format!("format = {FORMAT_VERSION}\n\n[{TEXTS}]\n{new}") };
    let new =
        Table::parse(language, &new).map_err(|error| EditError(format!("in the new entries: {error}")))?.source.text;
    if old.trim().is_empty() {
        return Ok(format!("{}\n", new.trim_end()));
    }
    let mut merged = format!("{}\n", old.trim_end());
    for section in [TEXTS, PHRASES] {
        let broken = |error| EditError(format!("{} is not valid TOML; mend it first: {error}", language.table_file()));
        let mut splices = splices(&merged, &new, section).map_err(broken)?;
        splices.sort_by_key(|(stretch, _)| std::cmp::Reverse(stretch.start));
        for (stretch, text) in splices {
            merged.replace_range(stretch, &text);
        }
    }
    Ok(merged)
}

/// What to put where in `old`, so that one section has the entries that it has in `new`.
fn splices(old: &str, new: &str, section: &str) -> Result<Vec<(Range<usize>, String)>, toml::de::Error> {
    let old_top = DeValue::Table(DeTable::parse(old)?.into_inner());
    let new_top = DeValue::Table(DeTable::parse(new)?.into_inner());
    let old_section = old_top.get(section);
    let mut splices = Vec::new();
    let mut added = String::new();
    for (key, value) in new_top.get(section).and_then(|node| node.get_ref().as_table()).into_iter().flatten() {
        match old_section.and_then(|node| node.get_ref().get(key.get_ref().as_ref())) {
            Some(old_value) => splices.push((old_value.span(), new[value.span()].to_owned())),
            None => added += &format!("{} = {}\n", &new[key.span()], &new[value.span()]),
        }
    }
    match old_section {
        _ if added.is_empty() => {}
        None => splices.push((old.len()..old.len(), format!("\n[{section}]\n{added}"))),
        Some(node) => {
            let values = node.get_ref().as_table().into_iter().flatten().map(|(_, value)| value.span().end);
            let last = values.max().unwrap_or(node.span().start);
            let line_end = old[last..].find('\n').map_or(old.len(), |end| last + end + 1);
            splices.push((line_end..line_end, added));
        }
    }
    Ok(splices)
}
