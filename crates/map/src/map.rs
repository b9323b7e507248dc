//! Opening a map, and what can be asked of it.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use star_edit_chk::{Scenario, Tag, Tileset};
use star_edit_mpq::{Archive, SCENARIO};

use crate::Error;
use crate::limits::{MAX_SCENARIO_BYTES, MAX_TOTAL_TEXT_BYTES};
use crate::members::Members;
use crate::strings::StringIndex;
use crate::usage::Usage;

/// Editors leave up to some dozens of bytes behind the last string; a compiled program leaves many thousands.
const SPARE_STRING_BYTES: usize = 256;

/// The game that new text and sounds are meant for. A map file does not record it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// StarCraft: Remastered. New text is UTF-8, and the string table can outgrow 64 KiB.
    #[default]
    Remastered,
    /// StarCraft 1.16.1. New text is in the map's code page, and nothing is added that it cannot load.
    Classic,
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Remastered => "remastered",
            Self::Classic => "classic",
        })
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut targets = [Self::Remastered, Self::Classic].into_iter();
        (targets.find(|target| target.to_string().eq_ignore_ascii_case(name.trim())))
            .ok_or_else(|| Error::out_of_range("target", format!("{name:?}"), "remastered or classic"))
    }
}

/// A map in memory: its scenario, its sounds and whatever else its archive holds.
///
/// It changes only through [`edit`](Self::edit) and [`apply`](Self::apply), whole or not at all.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) scenario: Scenario<'static>,
    pub(crate) members: Members,
    default_target: Target,
    pub(crate) chosen_target: Option<Target>,
    pub(crate) string_index: Option<StringIndex>,
    pub(crate) usage: OnceLock<Usage>,
    read_only: OnceLock<Option<&'static str>>,
}

impl Map {
    /// Opens a `.scm` or `.scx` archive, or a bare scenario, whatever its file was called.
    ///
    /// ```
    /// use star_edit_map::{ErrorKind, Map};
    ///
    /// assert_eq!(Map::open(b"not a map".to_vec()).unwrap_err().kind(), ErrorKind::Unreadable);
    /// ```
    ///
    /// # Errors
    /// If the bytes are neither, the scenario cannot be unpacked, or it is past the [`limits`](crate::limits).
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        let unpacked = Archive::open(&bytes).and_then(|archive| archive.read(SCENARIO, MAX_SCENARIO_BYTES));
        let (scenario, members) = match unpacked {
            Ok(scenario) => (Scenario::parse(scenario), Members::of_archive(bytes)),
            Err(error) => (bare_scenario(bytes, error)?, Members::default()),
        };
        if !scenario.is_usable() {
            return Err(Error::NotAMap("its scenario has no usable VER or DIM section"));
        }
        let mut text = 0;
        scenario.strings().iter().try_for_each(|(_, string)| {
            text += string.len();
            Error::check_limit("the bytes of text in the map's overlapping strings", text, MAX_TOTAL_TEXT_BYTES)
        })?;
        Ok(Self::new(scenario, members))
    }

    /// A flat, empty map with a human Player 1 and a computer Player 2: see [`Scenario::blank`].
    ///
    /// # Errors
    /// [`Error::Blank`].
    pub fn blank(tileset: Tileset, width: u16, height: u16) -> Result<Self, Error> {
        Ok(Self::new(Scenario::blank(tileset, width, height)?, Members::default()))
    }

    /// A map that holds a scenario and nothing else.
    pub fn from_scenario(scenario: &Scenario<'_>) -> Self {
        Self::new(Scenario::parse(scenario.to_bytes().into_owned()), Members::default())
    }

    fn new(scenario: Scenario<'static>, members: Members) -> Self {
        let (default_target, usage, read_only) = Default::default();
        Self { scenario, members, default_target, chosen_target: None, string_index: None, usage, read_only }
    }

    /// Sets the target that holds until an edit [chooses one](crate::Editor::set_target).
    #[must_use]
    pub fn with_target(mut self, target: Target) -> Self {
        self.default_target = target;
        self
    }

    /// The game that new text and sounds are meant for.
    pub fn target(&self) -> Target {
        self.chosen_target.unwrap_or(self.default_target)
    }

    /// The scenario, with every edit so far.
    pub fn scenario(&self) -> &Scenario<'static> {
        &self.scenario
    }

    /// Whether a trigger reads or writes the game's memory by address (EUD). Strings, locations and units of such a
    /// map may be in use without any trigger naming them.
    pub fn is_eud(&self) -> bool {
        self.usage().is_eud()
    }

    /// Why no edit is accepted, if that is so.
    pub fn read_only(&self) -> Option<&'static str> {
        *self.read_only.get_or_init(|| {
            let has_program = self.scenario.strings().trailing_bytes().len() > SPARE_STRING_BYTES;
            (has_program && self.usage().writes_memory()).then_some(
                "it is a compiled EUD map, whose program lies behind its last string at fixed addresses, \
                 so any edit would break it. Edit the map that it was compiled from",
            )
        })
    }

    /// The signs of protection in the archive and the scenario, in words. An ordinary map has none.
    pub fn protection(&self) -> Vec<String> {
        let of_archive = self.members.archive().map(|archive| archive.protection()).unwrap_or_default();
        let of_scenario = self.scenario.oddities();
        of_archive.iter().map(ToString::to_string).chain(of_scenario.iter().map(ToString::to_string)).collect()
    }

    /// Whether the archive files the scenario under one language, and not for all as editors and our saves do.
    pub fn is_filed_under_a_language(&self) -> bool {
        let signs = self.members.archive().map(|archive| archive.protection()).unwrap_or_default();
        signs.contains(&star_edit_mpq::Protection::ScenarioUnderLocale)
    }

    /// What is odd about the map in a way that its author should hear of.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.needs_newer_version() {
            let version = self.scenario.version().0;
            warnings.push(format!(
                "The map keeps its text in STRx, which the game does not read under version {version}. \
                 The first edit raises the version."
            ));
        }
        if let (Some(guessed), None) = (self.scenario.code_page(), self.scenario.recorded_code_page()) {
            warnings.push(format!(
                "Some of the map's text is not UTF-8, and its code page was guessed to be {guessed}. \
                 If the text looks garbled, set the map's code_page."
            ));
        }
        warnings
    }

    /// About how many bytes of memory the map holds.
    pub fn memory_size(&self) -> usize {
        let edited = Tag::known().filter(|&tag| self.scenario.is_edited(tag));
        let edits: usize = edited.filter_map(|tag| self.scenario.section(tag)).map(<[u8]>::len).sum();
        self.scenario.source().len() + edits + self.members.memory_size()
    }
}

/// The bytes as a scenario of their own, or else the best reason why they are no map.
fn bare_scenario(bytes: Vec<u8>, as_archive: star_edit_mpq::Error) -> Result<Scenario<'static>, Error> {
    let scenario = Scenario::parse(bytes);
    let size = scenario.source().len();
    match as_archive {
        _ if scenario.is_usable() => {
            Error::check_limit("the scenario's size in bytes", size, MAX_SCENARIO_BYTES).map(|()| scenario)
        }
        _ if size == 0 => Err(Error::NotAMap("the file is empty")),
        star_edit_mpq::Error::NotAnArchive => Err(Error::NotAMap("it has no archive header and no scenario sections")),
        star_edit_mpq::Error::NotFound(_) => Err(Error::NotAMap("the archive has no staredit\\scenario.chk")),
        error => Err(error.into()),
    }
}
