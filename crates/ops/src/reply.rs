//! The envelope that every tool's result shares.
//!
//! A tool declares its result as a `#[derive(Serialize)]` struct, with the fields in the order of the JSON keys, and
//! returns it in a [`Reply`]. The JSON has the result's own keys, then `notes` and `warnings`, and then what
//! [`Call::finish`](crate::call::Call::finish) adds about the map: `revision`, `conflict` and `draft`.

use std::fmt;

use serde::Serialize;
use serde_json::json;
use star_edit_lint::{Finding, Severity};

use crate::Output;

/// One source adds at most this many notes to a result.
const MOST_NOTES: usize = 30;

/// A result, with what the caller should know besides.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reply<T> {
    /// What was asked for.
    #[serde(flatten)]
    pub result: T,
    /// Sentences about what was done unasked, or left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What will not work in the game. It is `None` if the call does not check, and every edit checks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warnings: Option<Vec<Warning>>,
    #[serde(skip)]
    pub(crate) saved: Option<String>,
}

/// What any tool gives back, with the parts that all results share as values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The whole result, as a client gets it.
    pub output: Output,
    /// Its notes.
    pub notes: Vec<String>,
    /// Its warnings.
    pub warnings: Vec<Warning>,
    /// The path of the map's file, if the call saved one.
    pub saved: Option<String>,
}

impl<T> Reply<T> {
    pub(crate) fn new(result: T) -> Self {
        Self { result, notes: Vec::new(), warnings: None, saved: None }
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds the first few of `notes`, and says how many others there are.
    pub(crate) fn add_notes(&mut self, notes: impl IntoIterator<Item = String>) {
        let mut notes = notes.into_iter();
        self.notes.extend(notes.by_ref().take(MOST_NOTES));
        let left_out = notes.count();
        if left_out > 0 {
            self.note(format!("{left_out} more notes are left out."));
        }
    }

    /// Adds to the warnings. The result then has that key, even if there are none.
    pub(crate) fn add_warnings(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        self.warnings.get_or_insert_default().extend(warnings);
    }
}

impl<T: Serialize> From<Reply<T>> for Answer {
    fn from(reply: Reply<T>) -> Self {
        Self {
            output: Output::Json(json!(reply)),
            notes: reply.notes,
            warnings: reply.warnings.unwrap_or_default(),
            saved: reply.saved,
        }
    }
}

impl From<Output> for Answer {
    fn from(output: Output) -> Self {
        Self { output, notes: Vec::new(), warnings: Vec::new(), saved: None }
    }
}

/// Something that a call did as asked, but that will not work in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Warning {
    /// What a lint rule finds in the map.
    Finding(Finding),
    /// What only the call can know, such as where it was asked to put something.
    Call(CallWarning),
}

/// A warning that comes from a call's arguments. Its JSON has the keys of a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CallWarning {
    /// The name of this kind of warning.
    pub rule: &'static str,
    severity: Severity,
    /// No trigger is at fault, so this is always null.
    trigger: (),
    /// What the player will experience.
    pub message: String,
    /// What to change.
    pub help: String,
}

/// As a [`Finding`] displays.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finding(finding) => finding.fmt(f),
            Self::Call(CallWarning { rule, severity, message, help, .. }) => {
                write!(f, "{severity}[{rule}]: {message}\n  help: {help}")
            }
        }
    }
}

impl Warning {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self {
            Self::Finding(finding) => finding.severity,
            Self::Call(warning) => warning.severity,
        }
    }

    pub(crate) fn of_call(rule: &'static str, message: String, help: String) -> Self {
        Self::Call(CallWarning { rule, severity: Severity::Warning, trigger: (), message, help })
    }
}
