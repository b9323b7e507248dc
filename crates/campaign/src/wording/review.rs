//! Comparing a table of texts with what the campaign needs: what is missing, what is outdated, and the export.

use std::collections::BTreeMap;
use std::fmt::Write;

use star_edit_chk::dialect::{and_list_within, closest, quotable};

use super::table::{PHRASES, TEXTS};
use super::{Needs, Phrase, Table};
use crate::campaign::FORMAT_VERSION;
use crate::diagnostic::{Diagnostic, Fault, Problem, Severity, locate};
use crate::source::{Source, Span};

const RULE: &str = "translation";
/// Finding what an outdated entry has become is slow, so it is tried for this many.
const MOST_SUCCESSORS: usize = 20;

/// What the parts of a campaign need: first the campaign itself, then each mission.
pub(crate) struct Review<'a> {
    parts: Vec<Part<'a>>,
    /// By the part that has it first.
    texts: BTreeMap<String, (usize, Option<Span>)>,
    phrases: BTreeMap<Phrase, String>,
}

struct Part<'a> {
    heading: &'a str,
    span: Span,
}

impl<'a> Review<'a> {
    pub(crate) fn new() -> Self {
        Self { parts: Vec::new(), texts: BTreeMap::new(), phrases: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, heading: &'a str, span: Span, needs: Needs) {
        for (text, span) in needs.texts {
            self.texts.entry(text).or_insert((self.parts.len(), span));
        }
        self.phrases.extend(needs.phrases);
        self.parts.push(Part { heading, span });
    }

    /// The texts of one part, in the order of the source. The names of units come last.
    fn texts_of(&self, part: usize) -> Vec<(&str, Option<Span>)> {
        let own = self.texts.iter().filter(|(_, (first, _))| *first == part);
        let mut texts: Vec<_> = own.map(|(text, (_, span))| (text.as_str(), *span)).collect();
        texts.sort_by_key(|(_, span)| (span.is_none(), *span));
        texts
    }

    fn outdated<'t>(&self, table: &'t Table) -> impl Iterator<Item = &'t str> {
        table.texts.keys().map(String::as_str).filter(|text| !self.texts.contains_key(*text))
    }

    /// For outdated entries, the untranslated text that each has most likely become.
    fn successors<'t>(&self, table: &'t Table) -> BTreeMap<&'t str, &str> {
        let missing = || self.texts.keys().map(String::as_str).filter(|text| table.text(text).is_none());
        self.outdated(table).take(MOST_SUCCESSORS).filter_map(|old| Some((old, closest(old, missing())?))).collect()
    }

    /// For a campaign that is built in its own language, for which Star-Edit may have no phrases.
    pub(crate) fn lacking_phrases(&self) -> Option<Problem> {
        // The read-me's paragraphs come first, and would make a poor example.
        let (phrase, english) = self.phrases.last_key_value()?;
        let keys = and_list_within(40, self.phrases.keys().map(|phrase| phrase.key()));
        let fault = Fault::new(format!("Star-Edit has no phrases for this language, so these stay English: {keys}"))
            .help(format!("word them under [phrases], as in {} = {english:?}", phrase.key()));
        Some(fault.at(self.parts[0].span).found_by(Severity::Warning, RULE))
    }

    /// Tells of missing entries at the campaign's lines, and of outdated ones at the table's.
    pub(crate) fn findings(&self, table: &Table, sources: &[Source]) -> Vec<Diagnostic> {
        let file = &table.source.name;
        let help = format!("export the table of texts for `{}`, and fill in its empty entries", table.language);
        let warning =
            |message: String, span| Fault::new(message).help(&help).at(span).found_by(Severity::Warning, RULE);

        let mut missing = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let mut texts = self.texts_of(index);
            texts.retain(|(text, _)| table.text(text).is_none());
            let Some((_, span)) = texts.first() else { continue };
            let quoted = and_list_within(3, texts.iter().map(|(text, _)| format!("{:?}", quotable(text))));
            let message = format!("{file} has no translation of {quoted}, so the player reads the original");
            missing.push(warning(message, span.unwrap_or(part.span)));
        }
        let phrases: Vec<_> = self.phrases.keys().filter(|phrase| table.phrase(**phrase).is_none()).collect();
        if !phrases.is_empty() {
            let keys = and_list_within(5, phrases.iter().map(|phrase| format!("`{}`", phrase.key())));
            missing.push(warning(format!("{file} does not word {keys} under [phrases]"), self.parts[0].span));
        }

        let successors = self.successors(table);
        let mut in_table = table.warnings.clone();
        for text in self.outdated(table) {
            let help = match successors.get(text) {
                Some(successor) => format!("it now reads {successor:?}; translate that, and remove this entry"),
                None => "remove this entry, or leave its translation empty".to_owned(),
            };
            let fault = Fault::new(format!("this entry is outdated: the campaign no longer says {:?}", quotable(text)));
            in_table.push(fault.help(help).at(table.texts[text].span).found_by(Severity::Warning, RULE));
        }
        [locate(sources, missing), locate(std::slice::from_ref(&table.source), in_table)].concat()
    }

    /// The whole table as a translator gets it: with the translations that it has, and empty entries for the others.
    pub(crate) fn export(&self, table: &Table) -> String {
        let mut out = format!(
            "# The campaign's texts in `{}`. An empty entry is not translated yet.\n\
             # Keep colour codes such as <04>, and blanks such as {{units}}, as they are.\n\
             format = {FORMAT_VERSION}\n\n[{TEXTS}]\n",
            table.language
        );
        let successors = self.successors(table);
        for (index, part) in self.parts.iter().enumerate() {
            let texts = self.texts_of(index);
            if !texts.is_empty() {
                _ = writeln!(out, "\n# {}", part.heading.replace(char::is_control, " "));
            }
            for (text, _) in texts {
                if let Some((old, _)) = successors.iter().find(|(_, successor)| **successor == text) {
                    _ = writeln!(out, "# Before it changed: {}", quoted(table.text(old).unwrap_or_default()));
                }
                _ = writeln!(out, "{} = {}", quoted(text), quoted(table.text(text).unwrap_or_default()));
            }
        }
        for (number, text) in self.outdated(table).enumerate() {
            if number == 0 {
                out += "\n# Outdated: the campaign no longer has these texts.\n";
            }
            _ = writeln!(out, "{} = {}", quoted(text), quoted(table.text(text).unwrap_or_default()));
        }

        let is_wanted = |phrase: &&Phrase| self.phrases.contains_key(phrase) || table.phrase(**phrase).is_some();
        for (number, &phrase) in Phrase::ALL.iter().filter(is_wanted).enumerate() {
            if number == 0 {
                _ = writeln!(out, "\n[{PHRASES}]");
            }
            let original = self.phrases.get(&phrase).map_or(phrase.english(), String::as_str);
            let wording = quoted(table.phrase(phrase).unwrap_or_default());
            _ = writeln!(out, "{} = {wording} # {}", phrase.key(), quoted(original));
        }
        out
    }
}

/// A TOML string on one line, which can be a key too. JSON's escapes are TOML's, but JSON leaves DEL as it is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
