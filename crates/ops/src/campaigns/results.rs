//! What a build reports.

use std::collections::BTreeMap;

use serde::Serialize;
use star_edit_balance::{Balance, Rating, Skill, Wins};
use star_edit_campaign::{Archetype, Build, BuildError, Diagnostic, Mission, Outcome, Severity, Verdict};

use crate::{Error, ErrorKind};

pub(crate) const CAVEAT: &str =
    "Endings are played without combat: this shows that the logic works. Build with balance to rate the missions.";
/// A lost game is shown this many game seconds before its end, while the fight is on.
const BEFORE_THE_END: u32 = 20;
/// Up to this many missions, a result says in words how each ending was reached. The report always does.
const MISSIONS_IN_DETAIL: usize = 3;
/// A refusal lists this many errors.
const ERRORS_SHOWN: usize = 12;

/// The result of `sc_build_campaign`. Of a campaign that could not be read, it has only the findings and their count.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct BuiltCampaign {
    /// Whether there is no error.
    pub ok: bool,
    /// The campaign's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The level that was built.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    /// The code of the language that was built.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// How many of all findings are errors.
    pub errors: usize,
    /// How many are warnings.
    pub warnings: usize,
    /// In the order of the campaign's list.
    pub missions: Vec<BuiltMission>,
    /// Those that concern the campaign as a whole.
    pub findings: Vec<Diagnostic>,
    /// What the results do not show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<&'static str>,
    /// Where the lines got their sound, if any did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub voices: Option<VoiceSummary>,
    /// Whether the maps were written.
    pub written: bool,
    /// The name under which the source is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
    /// The path of the folder with the maps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The path of the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<String>,
    /// The name of the zip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bundle: Option<String>,
    /// The path of the recording script.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The addresses of the report and the zip.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resources: Vec<String>,
    /// What to do with the maps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

/// One mission of a [`BuiltCampaign`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuiltMission {
    /// Its title.
    pub title: String,
    /// Those of its phases.
    pub archetypes: Vec<Archetype>,
    /// Its layout, seed and places, if its land was generated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub land: Option<star_edit_campaign::land::Summary>,
    /// How many triggers its map has.
    pub trigger_count: usize,
    /// Its errors, warnings and notes.
    pub findings: Vec<Diagnostic>,
    /// The victories, then the ways to lose. A mission that did not compile has none.
    pub endings: Vec<BuiltEnding>,
    /// How hard it is, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balance: Option<BuiltBalance>,
    /// The name by which tools open its map.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub file: String,
}

/// How hard a [`BuiltMission`] is for the model players.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuiltBalance {
    /// The verdict.
    pub rating: Rating,
    /// Why it is unrated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The share of its games that each skill won. An unrated mission that nobody won has none, as zeros would mislead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<Wins>,
    /// From 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<u8>,
    /// The largest size of the enemy that an average player beats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds_percent: Option<u32>,
    /// Where it is lost, and what to change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Replay>,
}

/// The arguments of `sc_preview_map` that show a game being lost.
#[derive(Clone, Debug, Serialize)]
struct Replay {
    at_seconds: u32,
    skill: Skill,
    seed: u32,
}

impl BuiltBalance {
    fn new(balance: &Balance, humans: usize) -> Self {
        // A preview plays the first human alone, and a rating every seat.
        let replay = balance.lost.as_ref().filter(|_| humans == 1).map(|loss| Replay {
            at_seconds: (loss.seconds as u32).saturating_sub(BEFORE_THE_END),
            skill: loss.skill,
            seed: loss.seed,
        });
        Self {
            rating: balance.rating,
            reason: balance.reason.clone(),
            wins: Some(balance.wins).filter(|wins| balance.rating != Rating::Unrated || *wins != Wins::default()),
            difficulty: balance.difficulty,
            holds_percent: balance.holds_percent,
            advice: balance.advice.clone(),
            replay,
        }
    }
}

/// A way for a [`BuiltMission`] to end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuiltEnding {
    /// For the player.
    pub kind: Outcome,
    /// What the search found.
    pub verdict: Verdict,
    /// The index of its trigger.
    pub trigger: usize,
    /// The objective that is met or failed.
    pub objective: String,
    /// For a victory in a campaign with branches: the map that follows, or `end`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// The play that leads there, unless the campaign is long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<String>>,
}

/// How the lines of a [`BuiltCampaign`] got their sound.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct VoiceSummary {
    /// Spoken by the speech program in this build.
    pub spoken: usize,
    /// Spoken in an earlier one.
    pub cached: usize,
    /// Found among the files of the recording script.
    pub recorded: usize,
    /// Without a sound.
    pub silent: usize,
    /// The voice and pitch of each speaker that the program spoke.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cast: BTreeMap<String, String>,
    /// The voices that the operator offers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub available: Vec<String>,
}

impl BuiltMission {
    pub(crate) fn in_detail(mission: &Mission) -> Self {
        Self::new(mission, true, false)
    }

    fn new(mission: &Mission, in_detail: bool, has_branches: bool) -> Self {
        let endings = mission.endings.iter().map(|ending| {
            let link = mission.links.iter().find(|link| has_branches && link.trigger == ending.trigger);
            BuiltEnding {
                kind: ending.kind,
                verdict: ending.verdict,
                trigger: ending.trigger,
                objective: ending.objective.clone(),
                next: link.map(|link| link.file.as_deref().unwrap_or("end").to_owned()),
                steps: in_detail.then(|| ending.steps.clone()),
            }
        });
        Self {
            title: mission.title.clone(),
            archetypes: mission.archetypes.clone(),
            land: mission.land.clone(),
            trigger_count: mission.triggers,
            findings: mission.diagnostics.clone(),
            endings: endings.collect(),
            balance: mission.balance.as_ref().map(|balance| BuiltBalance::new(balance, mission.humans)),
            file: mission.file.clone(),
        }
    }
}

impl BuiltCampaign {
    pub(super) fn new(build: &Build) -> Self {
        let in_detail = build.missions.len() <= MISSIONS_IN_DETAIL;
        let has_branches = build.has_branches();
        let is_rated = build.missions.iter().any(|mission| mission.balance.is_some());
        Self {
            ok: build.files().is_some(),
            title: Some(build.title.clone()),
            difficulty: Some(build.difficulty.clone()),
            language: Some(build.language.to_string()),
            errors: build.count(Severity::Error),
            warnings: build.count(Severity::Warning),
            missions: build
                .missions
                .iter()
                .map(|mission| BuiltMission::new(mission, in_detail, has_branches))
                .collect(),
            findings: build.diagnostics.clone(),
            caveat: Some(if is_rated { star_edit_balance::CAVEAT } else { CAVEAT }),
            ..Self::default()
        }
    }

    pub(super) fn unreadable(error: &star_edit_campaign::Error) -> Self {
        Self { errors: error.diagnostics().len(), findings: error.diagnostics().to_vec(), ..Self::default() }
    }

    /// The findings of every mission and then of the whole. A line that several missions share is told of once.
    pub fn all_findings(&self) -> Vec<&Diagnostic> {
        distinct(self.missions.iter().flat_map(|mission| &mission.findings).chain(&self.findings))
    }
}

fn distinct<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<&'a Diagnostic> {
    let mut distinct = Vec::new();
    for diagnostic in diagnostics {
        if !distinct.contains(&diagnostic) {
            distinct.push(diagnostic);
        }
    }
    distinct
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Cancelled => Self::new(ErrorKind::Cancelled, error),
            BuildError::UnknownDifficulty { .. } => Self::invalid(error).at("difficulty"),
            BuildError::Mission(error) | BuildError::Translation(error) => refusal(UNCHANGED, error.diagnostics()),
            _ => Self::invalid(error),
        }
    }
}

/// How a refusal begins when nothing was kept.
pub(crate) const UNCHANGED: &str = "nothing was changed. Mend these and call again";

/// The errors among some diagnostics, as a tool reports them.
pub(crate) fn refusal<'a>(opening: &str, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Error {
    let errors = distinct(diagnostics.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error));
    let mut message = format!("{opening} (the format: sc_reference topic campaign):");
    for error in errors.iter().take(ERRORS_SHOWN) {
        message += &format!("\n{error}");
    }
    if errors.len() > ERRORS_SHOWN {
        message += &format!("\nand {} more", errors.len() - ERRORS_SHOWN);
    }
    Error::invalid(message)
}
