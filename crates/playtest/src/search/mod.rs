//! Searching for a script that leads to each ending.

mod attempt;
mod deeds;
mod driver;
mod goal;
mod miss;
mod plan;

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::Value;

use self::goal::Goal;
use crate::play::WORK_BETWEEN_REPORTS;
use crate::simulator::{Progress, Watch};
use crate::{Error, Options, Outcome, Simulator};

/// The work that a search may do unless told otherwise, in steps of about one condition: a few seconds.
pub const DEFAULT_SEARCH_WORK: u64 = 400_000_000;

/// How to search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The game. What it leaves open the search may choose: other humans besides the first, and the seed. Its
    /// `until_seconds` is how long to watch the game in which nobody does anything.
    pub game: Options,
    /// The budget, in steps of about one condition. It is counted, not timed, so the result is the same on every machine.
    pub work: u64,
}

impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions { game: Options::default(), work: DEFAULT_SEARCH_WORK }
    }
}

impl SearchOptions {
    /// Sets [`game`](Self::game).
    #[must_use]
    pub fn with_game(self, game: Options) -> SearchOptions {
        SearchOptions { game, ..self }
    }

    /// Sets [`work`](Self::work).
    #[must_use]
    pub fn with_work(self, work: u64) -> SearchOptions {
        SearchOptions { work, ..self }
    }
}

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
}

impl Simulator<'_> {
    /// Looks for a script that leads to each Victory, Defeat and Draw, or for a reason why there is none.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn search(&self, options: &SearchOptions) -> Result<Search, Error> {
        self.search_watched(options, |_| ControlFlow::Continue(()))
    }

    /// As [`search`](Self::search), calling `watch` every few milliseconds.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`], once `watch` breaks.
    pub fn search_watched(
        &self,
        options: &SearchOptions,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Search, Error> {
        let budget =
            Budget { total: options.work, left: options.work, unreported: WORK_BETWEEN_REPORTS, watch: &mut watch };
        driver::search(self, &options.game, budget)
    }
}

struct Budget<'a> {
    total: u64,
    left: u64,
    unreported: u64,
    watch: Watch<'a>,
}

impl Budget<'_> {
    fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.left = self.left.saturating_sub(work);
        self.unreported += work;
        if self.unreported >= WORK_BETWEEN_REPORTS {
            self.unreported = 0;
            return self.report().continue_value().ok_or(Error::Cancelled);
        }
        Ok(())
    }

    fn report(&mut self) -> ControlFlow<()> {
        (self.watch)(Progress { done: self.total - self.left, total: self.total })
    }
}

/// A hash that is the same on every machine, which the standard library's does not promise.
fn fingerprint(value: &impl Hash) -> u64 {
    struct Mixer(u64);

    impl Hasher for Mixer {
        fn write(&mut self, bytes: &[u8]) {
            // Numbers come in the machine's byte order and width; their value does not depend on it.
            for word in bytes.chunks(8) {
                let push = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
                let number = if cfg!(target_endian = "big") {
                    word.iter().fold(0, push)
                } else {
                    word.iter().rev().fold(0, push)
                };
                self.0 = (self.0 ^ number).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                self.0 ^= self.0 >> 29;
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut mixer = Mixer(0);
    value.hash(&mut mixer);
    mixer.finish()
}
