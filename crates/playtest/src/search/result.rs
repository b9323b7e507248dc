//! What a search finds.

use serde::Serialize;
use serde_json::Value;

use crate::{Outcome, Refusal, Start, TimedEvent};

/// What a search can say of an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Its script was replayed, and ended so.
    Reached,
    /// It can happen in no game.
    Unreachable,
    /// No way was found, and no proof that there is none.
    Unknown,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["reached", "unreachable", "unknown"][*self as usize])
    }
}

/// A trigger that ends the game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// What it means for the human. A Victory that only computers run is a defeat.
    pub kind: Outcome,
    /// The trigger's index.
    pub trigger: usize,
    /// Whether it can happen.
    pub verdict: Verdict,
    /// When the script reaches it, in game seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Why it is unreachable, or the nearest miss.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The steps of a [`Script`](crate::Script) that reaches it and asserts so, or that leads to the nearest miss.
    pub script: Vec<Value>,
    /// The script's events in words.
    pub steps: Vec<String>,
    /// The [`reason`](Self::reason) as a value; none if it is reached.
    #[serde(skip)]
    pub cause: Option<Cause>,
    /// The script's events as values.
    #[serde(skip)]
    pub events: Vec<TimedEvent>,
    /// The first run of each trigger in the game that reaches it, up to the end screen.
    #[serde(skip)]
    pub starts: Vec<Start>,
}

/// The game in which nobody does anything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Idle {
    /// How it ends for the first human.
    pub outcome: Outcome,
    /// The trigger that ends it.
    pub trigger: Option<usize>,
    /// When it is decided, or how long it was watched, in game seconds.
    pub seconds: f64,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Search {
    /// Every ending, in the order of the triggers. A Defeat that only computers run is none.
    pub endings: Vec<Ending>,
    /// What happens if nobody does anything.
    pub idle: Idle,
    /// What the search took for granted.
    pub assumptions: Vec<String>,
    /// How much of the budget was spent.
    pub work: u64,
    /// Whether the budget ran out with endings still open, so that a larger one may find more.
    pub out_of_work: bool,
    /// The triggers that the caller asked about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub milestones: Vec<Milestone>,
    /// Whether the map has EUD triggers. They are not simulated, and may hold endings that are not listed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub eud: bool,
    /// Whether the caller stopped the search early, so that another may find more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

impl Search {
    /// Whether it is certain that the map cannot be won: it has no Victory, or none that can happen. Of a map with EUD
    /// triggers that is never certain, since they can end the game in ways that are not simulated.
    pub fn is_unwinnable(&self) -> bool {
        let may_win = |ending: &Ending| ending.kind == Outcome::Victory && ending.verdict != Verdict::Unreachable;
        !self.eud && !self.endings.iter().any(may_win)
    }
}

/// A trigger that the caller asked about with [`SearchOptions::with_milestones`](crate::SearchOptions::with_milestones).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Milestone {
    /// The trigger's index.
    pub trigger: usize,
    /// Whether it can begin before the game is decided, and run to its end before the end screen opens.
    pub verdict: Verdict,
    /// When it began in the game that was found, in game seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Why it is unreachable, or the nearest miss.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The same as a value; none if it is reached.
    #[serde(skip)]
    pub cause: Option<Cause>,
    /// What players do before it begins, or up to the nearest miss.
    #[serde(skip)]
    pub events: Vec<TimedEvent>,
}

/// Why an ending or a milestone is not reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// It can happen in no game. [`Possibilities`](crate::Possibilities) has the details, unless the trigger can run and
    /// its Victory cannot win.
    Impossible,
    /// A condition stayed false.
    #[non_exhaustive]
    Unmet {
        /// First a condition of the trigger itself, then one of the trigger that would have made that true, and so on.
        conditions: Vec<Unmet>,
        /// Why players cannot make the last of them true, if that would be up to them.
        refusal: Option<Refusal>,
    },
    /// The game was over before it had run.
    #[non_exhaustive]
    EndedFirst {
        /// The trigger that ended the game, if one did.
        trigger: Option<usize>,
        /// How the game ended.
        outcome: Outcome,
        /// When, in game seconds.
        seconds: f64,
    },
    /// It ran, but another trigger decided otherwise in the same cycle.
    #[non_exhaustive]
    Overruled {
        /// That trigger.
        trigger: usize,
        /// How the game ended.
        outcome: Outcome,
    },
    /// It ran for every player at once, which the game counts as a draw.
    DrawForAll,
    /// It ran, but a preserved ending holds off the end screen for ever.
    NoEndScreen,
    /// It began, and never got past an action that waits.
    #[non_exhaustive]
    Waiting {
        /// That action's place in the trigger, from 0.
        action: usize,
    },
    /// Its conditions held, but not at a moment when it was asked.
    NeverAsked,
    /// The budget ran out, or the search was interrupted, before it was tried.
    NotTried,
    /// It was reached, but past EUD triggers, which are not simulated.
    Eud,
}

/// A false condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmet {
    /// The trigger's index.
    pub trigger: usize,
    /// The condition's place in it, from 0.
    pub condition: usize,
    /// The value that it finds; for a switch, 1 if it is set.
    pub actual: u32,
}
