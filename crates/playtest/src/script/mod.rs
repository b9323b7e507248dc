//! Scripts: what the players do and when, and what must then be true.

mod fields;
mod read;
mod write;

use serde_json::Value;
use star_edit_chk::{Player, Scenario, SwitchId, dialect};
use star_edit_triggers::Group;

use crate::events::{Event, Selection, TimedEvent};
use crate::game::counters::Rows;
use crate::program::Outcome;
use crate::{Error, Options};

/// The version of the script format that is written, and the newest that is read.
pub const SCRIPT_VERSION: u32 = 1;

/// The most steps in a script.
pub const MAX_STEPS: usize = 10_000;

/// The manual of the script format, in Markdown.
pub const SCRIPT_GUIDE: &str = include_str!("guide.md");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timed {
    /// Its place in the script.
    pub(crate) step: usize,
    pub(crate) frame: u32,
    pub(crate) event: Event,
    pub(crate) force: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    At(u32),
    By(u32),
    End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The first human's if no player is named.
    Outcome(Option<Player>, Outcome),
    Switch(SwitchId),
    Fired(usize),
    Units(Selection),
    Counter(Rows, Group),
    Countdown,
    /// In lower case.
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expectation {
    pub(crate) step: usize,
    pub(crate) when: When,
    pub(crate) subject: Subject,
    pub(crate) min: u32,
    pub(crate) max: u32,
    /// The step as it was written.
    pub(crate) source: String,
}

/// A script, with its names looked up in one scenario. [`SCRIPT_GUIDE`] describes the format. The default is the
/// script in which nobody does anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub(crate) setup: Options,
    /// In the order of their frames.
    pub(crate) events: Vec<Timed>,
    pub(crate) expectations: Vec<Expectation>,
}

impl Script {
    /// Reads a list of steps, or an object with `version` and the list as `events`.
    ///
    /// # Errors
    /// [`Error::Script`] names the first step that is wrong, the cause and what would work.
    pub fn from_json(json: &Value, scenario: &Scenario<'_>) -> Result<Script, Error> {
        read::script(json, scenario)
    }

    /// Reads the text of a script file: JSON as for [`from_json`](Self::from_json), or one step to a line. Comment
    /// lines and the fences of a Markdown block are passed over.
    ///
    /// # Errors
    /// As [`from_json`](Self::from_json), and if the text is not JSON.
    pub fn parse(text: &str, scenario: &Scenario<'_>) -> Result<Script, Error> {
        Script::from_json(&Script::json_of(text)?, scenario)
    }

    /// The JSON in the text of a script file, for callers that have no scenario at hand yet.
    ///
    /// # Errors
    /// If the text is not JSON.
    pub fn json_of(text: &str) -> Result<Value, Error> {
        let text = dialect::without_comments(text);
        let values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
        let mut values = values.take(MAX_STEPS + 1).collect::<Result<Vec<_>, _>>().map_err(|error| Error::Script {
            place: "script".to_owned(),
            message: format!("not JSON: {error}. Write a list of steps, such as [{{\"expect\": \"victory\"}}]"),
        })?;
        if values.is_empty() {
            return Err(fields::error(
                "script",
                "the file is empty; for a game in which nobody does anything, write []",
            ));
        }
        Ok(if values.len() == 1 { values.remove(0) } else { Value::Array(values) })
    }

    /// The script's events, in the order in which they come.
    pub fn events(&self) -> impl Iterator<Item = TimedEvent> {
        self.events.iter().map(|timed| TimedEvent { frame: timed.frame, event: timed.event })
    }

    /// The frame of the last step that has a time.
    pub(crate) fn last_frame(&self) -> u32 {
        let deadlines = self.expectations.iter().map(|expectation| match expectation.when {
            When::At(frame) | When::By(frame) => frame,
            When::End => 0,
        });
        deadlines.chain(self.events.iter().map(|timed| timed.frame)).max().unwrap_or(0)
    }
}

pub(crate) use write::steps;
