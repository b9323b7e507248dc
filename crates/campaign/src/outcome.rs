//! What a build gives back.

use std::fmt;

use serde::Serialize;
use star_edit_playtest::{Outcome, Verdict};

use crate::{Archetype, Balance, Diagnostic, Language, Position, Severity};

/// A compiled and tested campaign. It may have failed: see [`Build::files`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
    /// The campaign's name.
    pub title: String,
    /// What it is about.
    pub description: Option<String>,
    /// The level that was built.
    pub difficulty: String,
    /// The language that was built.
    pub language: Language,
    /// How to install and start the maps, in that language. It tells nothing of the story.
    pub read_me: String,
    /// In the order of the campaign's list.
    pub missions: Vec<Mission>,
    /// What concerns the campaign as a whole.
    pub diagnostics: Vec<Diagnostic>,
}

impl Build {
    /// The diagnostics of every mission, then those of the whole.
    pub fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.missions.iter().flat_map(|mission| &mission.diagnostics).chain(&self.diagnostics)
    }

    /// How many diagnostics are of this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.all_diagnostics().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// The maps with their file names, or `None` if there is any error. They belong in one folder, under these names.
    pub fn files(&self) -> Option<Vec<(&str, &[u8])>> {
        if self.count(Severity::Error) > 0 {
            return None;
        }
        self.missions.iter().map(|mission| Some((mission.file.as_str(), mission.map.as_deref()?))).collect()
    }

    /// Whether the missions are played in any other way than one after the other.
    pub fn has_branches(&self) -> bool {
        self.missions.iter().enumerate().any(|(index, mission)| {
            let following = self.missions.get(index + 1).map(|next| &next.file);
            mission.links.iter().any(|link| link.file.as_ref() != following)
        })
    }
}

/// One mission of a [`Build`]. Of one that did not compile, only the names and the diagnostics are known.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Mission {
    /// Such as `mission01.scx`.
    pub file: String,
    /// Its name.
    pub title: String,
    /// The author's summary.
    pub description: Option<String>,
    /// Those of its phases, in order.
    pub archetypes: Vec<Archetype>,
    /// Every objective of every phase, the hidden ones included.
    pub objectives: Vec<String>,
    /// The briefing: each line's speaker, if it has one, and words.
    pub briefing: Vec<(Option<String>, String)>,
    /// How many people can play it together.
    pub humans: usize,
    /// Its land, if that was generated.
    pub land: Option<crate::land::Summary>,
    /// How many triggers the map has.
    pub triggers: usize,
    /// The victory, then each way to lose.
    pub endings: Vec<Ending>,
    /// Where its victories lead.
    pub links: Vec<Link>,
    /// What comes of it if the player does nothing. Nobody fights in this test.
    pub idle: Option<Outcome>,
    /// Faults of its keys, lint findings and endings that were not reached.
    pub diagnostics: Vec<Diagnostic>,
    /// How hard it is, if [`Options::balance`](crate::Options::balance) asked and the campaign has no error. Its advice
    /// begins with how a game was lost, in the campaign's own names.
    pub balance: Option<Balance>,
    /// The names of the places that the author mentions.
    pub(crate) places: Vec<String>,
    pub(crate) map: Option<Vec<u8>>,
}

impl fmt::Debug for Mission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Mission");
        fields
            .field("file", &self.file)
            .field("endings", &self.endings)
            .field("diagnostics", &self.diagnostics)
            .finish_non_exhaustive()
    }
}

/// What follows one of a mission's victories.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The index in the map of the trigger that wins.
    pub trigger: usize,
    /// The file of the mission that comes next, or `None` if the campaign ends.
    pub file: Option<String>,
}

/// A way for a mission to end, and whether play can bring it about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// For the player.
    pub kind: Outcome,
    /// The objective that is met or failed.
    pub objective: String,
    /// Where it is declared.
    #[serde(flatten)]
    pub position: Position,
    /// Its trigger's index in the map.
    pub trigger: usize,
    /// What the search found.
    pub verdict: Verdict,
    /// The play that leads there, in words.
    pub steps: Vec<String>,
    /// The same as a playtest script.
    pub script: Vec<serde_json::Value>,
}
