//! What a lint run returns.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::Rule;

/// How much a finding matters. The order is from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, and often meant.
    Note,
    /// Probably not what the author meant, but the game goes on.
    Warning,
    /// It breaks play.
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it. It serialises as its name.
    pub rule: &'static Rule,
    /// The rule's severity, or a lower one where the author may have meant it.
    pub severity: Severity,
    /// The index of the trigger at fault, counted from 0.
    pub trigger: Option<usize>,
    /// The index of the briefing record at fault.
    pub briefing: Option<usize>,
    /// The index of the condition at fault, in that trigger.
    pub condition: Option<usize>,
    /// The index of the action at fault, in that trigger or briefing record.
    pub action: Option<usize>,
    /// What the player will experience.
    pub message: String,
    /// What to change.
    pub help: &'static str,
    /// What to change in this very case, such as a spot where a unit fits. It is shown and serialised in place of `help`.
    pub advice: Option<String>,
    /// Why the rule's claim is less than certain, if it is.
    pub unconfirmed: Option<&'static str>,
}

impl Finding {
    fn best_help(&self) -> &str {
        self.advice.as_deref().unwrap_or(self.help)
    }

    /// The places within a trigger or the briefing that it names.
    fn details(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let details = [("briefing", self.briefing), ("condition", self.condition), ("action", self.action)];
        details.into_iter().filter_map(|(name, index)| Some((name, index?)))
    }
}

/// `trigger` is always written; the other places and `unconfirmed` only where there are any.
impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let length = 5 + self.details().count() + usize::from(self.unconfirmed.is_some());
        let mut fields = serializer.serialize_map(Some(length))?;
        fields.serialize_entry("rule", self.rule)?;
        fields.serialize_entry("severity", &self.severity)?;
        fields.serialize_entry("trigger", &self.trigger)?;
        for (name, index) in self.details() {
            fields.serialize_entry(name, &index)?;
        }
        fields.serialize_entry("message", &self.message)?;
        fields.serialize_entry("help", self.best_help())?;
        if let Some(doubt) = self.unconfirmed {
            fields.serialize_entry("unconfirmed", doubt)?;
        }
        fields.end()
    }
}

/// `error[rule] trigger 7: message`, with any doubt and the help on further lines.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.severity, self.rule)?;
        if let Some(index) = self.trigger {
            write!(f, " trigger {index}")?;
        }
        for (name, index) in self.details() {
            write!(f, " {name} {index}")?;
        }
        write!(f, ": {}", self.message)?;
        if let Some(doubt) = self.unconfirmed {
            write!(f, "\n  unconfirmed: {doubt}")?;
        }
        write!(f, "\n  help: {}", self.best_help())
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
