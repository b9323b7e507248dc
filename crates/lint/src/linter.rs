//! Setting up a run.

use std::fmt;

use star_edit_chk::{Race, Scenario};
use star_edit_map::{Map, Patch};
use star_edit_playtest::Roster;
use star_edit_terrain::Terrain;

use crate::rule::Stage;
use crate::run::{self, Extent};
use crate::{MapKind, Report, Rule};

/// A map in the same folder, which Set Next Scenario may name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sibling {
    pub(crate) name: String,
    pub(crate) human_race: Option<Race>,
}

impl Sibling {
    /// A file's name, and the race of its first human; `None` if it has no human or cannot be read.
    pub fn new(name: impl Into<String>, human_race: Option<Race>) -> Self {
        Self { name: name.into(), human_race }
    }

    /// The file of this name that holds `scenario`.
    pub fn of(name: impl Into<String>, scenario: &Scenario<'_>) -> Self {
        Self::new(name, Roster::human_slots(scenario).first().map(|human| scenario.race(human)))
    }
}

/// Applies the rules to one map.
pub struct Linter<'a> {
    pub(crate) map: &'a Map,
    pub(crate) terrain: Option<Box<dyn Fn() -> &'a Terrain + Send + Sync + 'a>>,
    pub(crate) siblings: Option<Vec<Sibling>>,
    pub(crate) file_name: Option<String>,
    pub(crate) kind: Option<MapKind>,
    pub(crate) only: Option<Vec<&'static Rule>>,
    pub(crate) allowed: Vec<&'static Rule>,
}

impl<'a> Linter<'a> {
    /// A linter with every rule.
    pub fn new(map: &'a Map) -> Self {
        Self { map, terrain: None, siblings: None, file_name: None, kind: None, only: None, allowed: Vec::new() }
    }

    /// Lends it the map's terrain, which it asks for only if a rule needs it. Otherwise it works that out itself.
    #[must_use]
    pub fn with_terrain(self, terrain: impl Fn() -> &'a Terrain + Send + Sync + 'a) -> Self {
        Self { terrain: Some(Box::new(terrain)), ..self }
    }

    /// Tells it the maps in the same folder; those in [`next_scenarios`](Self::next_scenarios) are enough. Without
    /// this, it does not check that the next mission exists.
    #[must_use]
    pub fn with_siblings(self, siblings: impl IntoIterator<Item = Sibling>) -> Self {
        Self { siblings: Some(siblings.into_iter().collect()), ..self }
    }

    /// Tells it the name under which the map is saved. Without this, it does not check the extension.
    #[must_use]
    pub fn with_file_name(self, name: impl Into<String>) -> Self {
        Self { file_name: Some(name.into()), ..self }
    }

    /// Says what the map is. Otherwise it is a melee map if it is laid out as one and has no logic of its own.
    #[must_use]
    pub fn judged_as(self, kind: MapKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Applies these rules and no others.
    #[must_use]
    pub fn only(self, rules: impl IntoIterator<Item = &'static Rule>) -> Self {
        Self { only: Some(rules.into_iter().collect()), ..self }
    }

    /// Silences these rules, in addition to those that the map's comments silence.
    #[must_use]
    pub fn allow(mut self, rules: impl IntoIterator<Item = &'static Rule>) -> Self {
        self.allowed.extend(rules);
        self
    }

    /// The file names that the map's Set Next Scenario actions give, sorted and each once.
    pub fn next_scenarios(&self) -> Vec<String> {
        crate::analysis::next_scenarios(self.map.scenario())
    }

    /// Applies every rule to the whole map.
    pub fn check(&self) -> Report {
        run::run(self, Stage::Full, &Extent::whole(self.map.scenario()))
    }

    /// As [`check`](Self::check), without the rules that play the opening, trace routes for the player or look at
    /// other files.
    pub fn check_quickly(&self) -> Report {
        run::run(self, Stage::Save, &Extent::whole(self.map.scenario()))
    }

    /// Judges what an edit touched, in the map as that edit left it. Nothing is said about what the map still lacks,
    /// and no more than [`EDIT_LOOKAROUND`](crate::EDIT_LOOKAROUND) other triggers are looked at.
    pub fn check_edit(&self, patch: &Patch) -> Report {
        run::run(self, Stage::Edit, &Extent::of(patch, self.map.scenario()))
    }
}

impl fmt::Debug for Linter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Linter").field("kind", &self.kind).field("only", &self.only).field("allowed", &self.allowed))
            .finish_non_exhaustive()
    }
}
