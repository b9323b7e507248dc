//! The language of a build. All text for the player passes through a [`Wording`].

mod language;
mod phrases;
mod review;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use star_edit_chk::UnitType;

pub(crate) use self::language::TABLE_PREFIX;
pub use self::language::{Language, UnknownLanguage};
pub(crate) use self::phrases::Phrase;
pub(crate) use self::review::Review;
pub(crate) use self::table::{Table, merge_tables};
use crate::diagnostic::Fault;
use crate::format;
use crate::plan::Notes;
use crate::source::Span;

/// The words of one mission, or of the campaign around the missions.
#[derive(Debug)]
pub(crate) struct Wording {
    language: Language,
    /// The author's own phrases, in the language of the source.
    overrides: BTreeMap<Phrase, String>,
    /// Present if the source is in another language than the build.
    table: Option<Arc<Table>>,
    needs: Mutex<Needs>,
}

/// What a translator has to supply.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    /// Each with the first place where it is written. The name of a unit has none.
    texts: BTreeMap<String, Option<Span>>,
    /// Those that no catalogue has, each as the source's language words it.
    phrases: BTreeMap<Phrase, String>,
}

impl Wording {
    /// `layers` are the keys of the campaign and then of the mission. With a `table`, the build is in its language.
    pub(crate) fn new(layers: &[&format::Shared], table: Option<&Arc<Table>>) -> Self {
        let written_in = language_of(layers);
        let table = table.filter(|table| table.language != written_in).cloned();
        let mut overrides = BTreeMap::new();
        for (key, text) in layers.iter().flat_map(|layer| &layer.phrases.0) {
            if let Ok(phrase) = Phrase::named(key) {
                overrides.insert(phrase, text.value.clone());
            }
        }
        let language = table.as_ref().map_or(written_in, |table| table.language.clone());
        Self { language, overrides, table, needs: Mutex::default() }
    }

    pub(crate) fn language(&self) -> &Language {
        &self.language
    }

    pub(crate) fn is_translating(&self) -> bool {
        self.table.is_some()
    }

    pub(crate) fn into_needs(self) -> Needs {
        self.needs.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn needs(&self) -> std::sync::MutexGuard<'_, Needs> {
        self.needs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A phrase with its blanks filled. Braces in the values stay as they are.
    pub(crate) fn phrase(&self, phrase: Phrase, values: &[(&str, &str)]) -> String {
        let mut filled = String::new();
        let mut template = self.template(phrase);
        while let Some((before, following)) = template.split_once('{')
            && let Some((blank, following)) = following.split_once('}')
        {
            filled.push_str(before);
            filled.extend(values.iter().find(|(name, _)| *name == blank).map(|(_, value)| *value));
            template = following;
        }
        filled + template
    }

    fn template(&self, phrase: Phrase) -> &str {
        let own = self.overrides.get(&phrase).map(String::as_str);
        let shipped = match self.language.catalogue() {
            Some(catalogue) => catalogue.phrases.get(phrase.key()).map(String::as_str),
            None if self.language.is_english() || !phrase.has_words() => Some(phrase.english()),
            None => None,
        };
        let is_needed = match self.table {
            Some(_) => own.is_some() || shipped.is_none(),
            None => own.is_none() && shipped.is_none(),
        };
        if is_needed {
            self.needs().phrases.insert(phrase, own.unwrap_or(phrase.english()).to_owned());
        }
        let chosen = match &self.table {
            Some(table) => table.phrase(phrase).or(shipped).or(own),
            None => own.or(shipped),
        };
        chosen.unwrap_or(phrase.english())
    }

    /// Words of the author's, which stand at `span`.
    pub(crate) fn text(&self, text: &str, span: Span) -> String {
        self.translated(text, Some(span))
    }

    /// The title of a side. One that every mission has is the catalogue's, unless the author gave it another.
    pub(crate) fn side(&self, title: &str, span: Span) -> String {
        match Phrase::SIDES.iter().find(|phrase| phrase.english() == title) {
            Some(&phrase) => self.phrase(phrase, &[]),
            None => self.text(title, span),
        }
    }

    fn translated(&self, text: &str, span: Option<Span>) -> String {
        let Some(table) = &self.table else { return text.to_owned() };
        if text.contains(char::is_alphabetic) {
            let mut needs = self.needs();
            let first = needs.texts.entry(text.to_owned()).or_insert(span);
            *first = [*first, span].into_iter().flatten().min();
        }
        table.text(text).unwrap_or(text).to_owned()
    }

    /// The name of a type that the author has not renamed.
    pub(crate) fn unit(&self, unit: UnitType, is_plural: bool) -> String {
        let name = stock_name(unit);
        if let Some(catalogue) = self.language.catalogue() {
            return catalogue.unit(&name, is_plural).unwrap_or(&name).to_owned();
        }
        let english = if is_plural { english_plural(&name) } else { name };
        if self.language.is_english() { english } else { self.translated(&english, None) }
    }

    /// The plural of a name that the author gave. No rule would find it in another language than English.
    pub(crate) fn plural(&self, name: &str) -> String {
        if self.language.is_english() { english_plural(name) } else { name.to_owned() }
    }
}

/// The language that the last of these layers is written in.
pub(crate) fn language_of(layers: &[&format::Shared]) -> Language {
    layers.iter().rev().find_map(|layer| layer.language.as_ref()?.parse().ok()).unwrap_or_default()
}

/// Checks the keys `language` and `phrases`.
pub(crate) fn check_keys(keys: &format::Shared, notes: &mut Notes) {
    notes.optional(&keys.language, |code| code.parse::<Language>().map_err(Fault::new));
    for (key, text) in &keys.phrases.0 {
        if let Some(phrase) = notes.keep(Phrase::named(key), key.span) {
            notes.keep(phrase.check_blanks(text), text.span);
        }
    }
}

/// The names in braces.
fn blanks(template: &str) -> BTreeSet<&str> {
    template.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(blank, _)| blank).collect()
}

impl Phrase {
    fn named(key: &str) -> Result<Self, Fault> {
        let found = Self::ALL.iter().find(|phrase| star_edit_chk::dialect::same_name(phrase.key(), key));
        found.copied().ok_or_else(|| Fault::unknown("phrase", key, Self::ALL.iter().map(|phrase| phrase.key())))
    }

    /// Whether there is more to it than blanks and punctuation.
    fn has_words(self) -> bool {
        self.english().split(['{', '}']).step_by(2).any(|outside| outside.contains(char::is_alphabetic))
    }

    /// Another wording may leave blanks out, but cannot add any.
    fn check_blanks(self, wording: &str) -> Result<(), Fault> {
        match blanks(wording).difference(&blanks(self.english())).next() {
            Some(blank) => Err(Fault::new(format!("the phrase `{}` has no blank {{{blank}}}", self.key()))
                .help(format!("keep the blanks as they are in {:?}", self.english()))
                .about(blank)),
            None => Ok(()),
        }
    }
}

fn english_plural(name: &str) -> String {
    match name.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if name.ends_with('s') => name.to_owned(),
        None => format!("{name}s"),
    }
}

/// A stock name without its race and its form: `Siege Tank`.
pub(crate) fn stock_name(unit: UnitType) -> String {
    let name = unit.facts().map_or_else(|| unit.to_string(), |facts| facts.editor_name.to_owned());
    let name = ["Terran ", "Zerg ", "Protoss "].iter().find_map(|race| name.strip_prefix(race)).unwrap_or(&name);
    name.split(" (").next().unwrap_or(name).to_owned()
}
