//! What a lint run returns.

use std::fmt;

use serde::Serialize;

use crate::Rule;

/// How much a finding matters. The order is from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, and often meant.
    Note,
    /// Probably not what the author meant.
    Warning,
    /// The map does not do what it says.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What a map is judged as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MapKind {
    /// It is played with Use Map Settings, and its triggers make the game.
    Mission,
    /// It is played as a melee game, which ignores its triggers, races and placed armies.
    Melee,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it. It serialises as its name.
    pub rule: &'static Rule,
    /// The rule's severity, or a lower one where the author may have meant it.
    pub severity: Severity,
    /// The index of the trigger at fault, counted from 0.
    pub trigger: Option<usize>,
    /// The index of the briefing record at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub briefing: Option<usize>,
    /// The index of the condition at fault, in that trigger.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<usize>,
    /// The index of the action at fault, in that trigger or briefing record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<usize>,
    /// What the player will experience.
    pub message: String,
    /// What to change.
    pub help: &'static str,
    /// Why the rule's claim is less than certain, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unconfirmed: Option<&'static str>,
}

/// `error[rule] trigger 7: message`, with any doubt and the help on further lines.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.severity, self.rule)?;
        let places = [
            ("trigger", self.trigger),
            ("briefing", self.briefing),
            ("condition", self.condition),
            ("action", self.action),
        ];
        for (place, index) in places {
            index.map_or(Ok(()), |index| write!(f, " {place} {index}"))?;
        }
        write!(f, ": {}", self.message)?;
        self.unconfirmed.map_or(Ok(()), |doubt| write!(f, "\n  unconfirmed: {doubt}"))?;
        write!(f, "\n  help: {}", self.help)
    }
}

/// The result of a lint run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What the map was judged as.
    pub kind: MapKind,
    /// The gravest first, and within one severity in the order of the map.
    pub findings: Vec<Finding>,
    /// How many further findings were silenced.
    pub silenced: usize,
}

impl Report {
    /// The number of findings of one severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }
}
