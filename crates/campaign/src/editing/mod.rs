//! A campaign's source as text, and changes to it that leave comments and layout as they are.

mod layout;
mod missions;

use std::collections::BTreeMap;
use std::ops::Range;

use star_edit_chk::dialect::{abridge, and_list_within, closest, quotable};
use toml::de::DeTable;

pub use self::missions::WrittenMission;
use crate::campaign::{MAX_SOURCE_BYTES, syntax_problem};
use crate::source::Source;
use crate::wording::{TABLE_PREFIX, merge_tables};
use crate::{Diagnostic, Error, Language};

/// The name of the file that a campaign's folder is read from.
pub const CAMPAIGN_FILE: &str = "campaign.toml";

/// Why a change cannot be made. The message says what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(pub(crate) String);

/// The text files of one campaign, by their names in its folder. They need not build, nor even be valid TOML.
///
/// ```
/// use star_edit_campaign::{CAMPAIGN_FILE, Scope, SourceFiles};
///
/// let mut source = SourceFiles::default();
/// source.set(CAMPAIGN_FILE, "[[mission]]\ntitle = 'Dusk' # the first\n")?;
/// source.replace_text(Scope::Everywhere, "Dusk", "Dawn")?;
/// source.add_mission(None, "title = 'Noon'")?;
/// assert_eq!(source.main(), "[[mission]]\ntitle = 'Dawn' # the first\n\n[[mission]]\ntitle = 'Noon'\n");
/// # Ok::<(), star_edit_campaign::EditError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceFiles(BTreeMap<String, String>);

/// Where [`SourceFiles::replace_text`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope<'a> {
    /// In every file but the tables of translations, which repeat the campaign's texts.
    Everywhere,
    /// In the mission with this index.
    Mission(usize),
    /// In the file of this name.
    File(&'a str),
}

fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// A file's name as campaigns compare it: in any letter case, and with either separator.
fn comparable(name: &str) -> String {
    name.trim().replace('\\', "/").trim_start_matches("./").to_lowercase()
}

impl SourceFiles {
    /// Each file's name and text, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// A file's own spelling of its name, and its text.
    pub fn get(&self, name: &str) -> Option<(&str, &str)> {
        let name = comparable(name);
        self.iter().find(|(own, _)| comparable(own) == name)
    }

    /// As [`get`](Self::get), for a file that must exist.
    ///
    /// # Errors
    /// If it does not. The message lists those that do.
    pub fn find(&self, name: &str) -> Result<(&str, &str), EditError> {
        self.get(name).ok_or_else(|| {
            EditError(format!(
                "there is no file {:?}; there are {}",
                quotable(name),
                and_list_within(30, self.0.keys())
            ))
        })
    }

    /// The text of [`CAMPAIGN_FILE`].
    pub fn main(&self) -> &str {
        self.get(CAMPAIGN_FILE).map_or("", |(_, text)| text)
    }

    fn main_mut(&mut self) -> &mut String {
        self.text_mut(CAMPAIGN_FILE)
    }

    fn text_mut(&mut self, name: &str) -> &mut String {
        let name = self.get(name).map_or(name.trim(), |(own, _)| own).replace('\\', "/");
        self.0.entry(name).or_default()
    }

    /// Adds a file, or replaces its whole text.
    ///
    /// # Errors
    /// If it is longer than a campaign may be.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), EditError> {
        check_length(text.len())?;
        *self.text_mut(name) = with_plain_line_ends(text);
        Ok(())
    }

    /// Replaces the one place where `old` stands. Gives the name of its file and the number of its line.
    ///
    /// # Errors
    /// If it stands nowhere, or in several places. The message shows the nearest line, or says where they are.
    pub fn replace_text(&mut self, scope: Scope<'_>, old: &str, new: &str) -> Result<(String, usize), EditError> {
        let old = with_plain_line_ends(old);
        if old.is_empty() {
            return Err(EditError("the text to replace is empty; give a part of a line that is there".to_owned()));
        }
        let stretches = self.stretches(scope)?;
        let mut places = Vec::new();
        for (file, stretch) in &stretches {
            let text = self.get(file).map_or("", |(_, text)| text);
            for (at, _) in text[stretch.clone()].match_indices(&old).take(PLACES_NAMED + 1) {
                let offset = stretch.start + at;
                places.push((file, offset, text[..offset].matches('\n').count() + 1));
            }
        }
        match places[..] {
            [] => Err(self.not_found(&old, &stretches)),
            [(file, offset, line)] => {
                let text = self.text_mut(file);
                check_length(text.len() + new.len())?;
                text.replace_range(offset..offset + old.len(), &with_plain_line_ends(new));
                Ok((file.clone(), line))
            }
            _ => {
                let named: Vec<_> =
                    places.iter().take(PLACES_NAMED).map(|(file, _, line)| format!("{file}:{line}")).collect();
                Err(EditError(format!(
                    "{:?} stands in several places, such as {}; give more of the text around it, or name the mission",
                    quotable(&old),
                    named.join(", ")
                )))
            }
        }
    }

    fn stretches(&self, scope: Scope<'_>) -> Result<Vec<(String, Range<usize>)>, EditError> {
        let whole = |(name, text): (&str, &str)| (name.to_owned(), 0..text.len());
        Ok(match scope {
            Scope::Everywhere => self.iter().filter(|(name, _)| !is_translation(name)).map(whole).collect(),
            Scope::File(name) => vec![whole(self.find(name)?)],
            Scope::Mission(index) => {
                let mission = self.mission(index)?;
                mission.stretches.into_iter().map(|stretch| (mission.file.clone(), stretch)).collect()
            }
        })
    }

    fn not_found(&self, old: &str, stretches: &[(String, Range<usize>)]) -> EditError {
        let texts = stretches.iter().filter_map(|(file, stretch)| Some(&self.get(file)?.1[stretch.clone()]));
        let lines: Vec<&str> = texts.flat_map(str::lines).map(str::trim).collect();
        // Of several lines, the first that is not there is the one to mend.
        let stray = old.lines().map(str::trim).find(|wanted| !lines.iter().any(|line| line.contains(wanted)));
        let advice = match stray.map(|stray| closest(stray, lines.iter().copied())) {
            Some(Some(line)) => format!("the nearest line is: {}", abridge(line, 300)),
            Some(None) => "copy it from the source as it is now".to_owned(),
            None => "its lines are there, but with other spaces or in another order".to_owned(),
        };
        EditError(format!("{:?} is not in the source; {advice}", quotable(old)))
    }

    /// Puts entries into the language's table of texts, which is made if need be. `entries` is a whole table, or just
    /// lines of `"text" = "translation"`.
    ///
    /// # Errors
    /// If they cannot be read, or the table is not valid TOML.
    pub fn add_translations(&mut self, language: &Language, entries: &str) -> Result<(), EditError> {
        let file = language.table_file();
        let merged = merge_tables(language, self.get(&file).map_or("", |(_, text)| text), entries)?;
        self.set(&file, &merged)
    }

    /// A syntax error in a file that was valid TOML in `earlier`, or that is new.
    pub fn broken_since(&self, earlier: &Self) -> Option<Diagnostic> {
        for (name, text) in self.iter().filter(|(name, _)| comparable(name).ends_with(".toml")) {
            let source = Source::new(name, text);
            let Err(error) = DeTable::parse(&source.text) else { continue };
            if earlier.get(name).is_none_or(|(_, before)| DeTable::parse(before).is_ok()) {
                let problem = syntax_problem(&source, 0, &error);
                return Error::new(&[source], vec![problem]).diagnostics().first().cloned();
            }
        }
        None
    }
}

/// How many of the places of an ambiguous text are named.
const PLACES_NAMED: usize = 6;

fn is_translation(name: &str) -> bool {
    comparable(name).starts_with(TABLE_PREFIX)
}

fn check_length(bytes: usize) -> Result<(), EditError> {
    if bytes > MAX_SOURCE_BYTES {
        return Err(EditError(format!("a campaign holds at most {} MiB of text", MAX_SOURCE_BYTES >> 20)));
    }
    Ok(())
}
