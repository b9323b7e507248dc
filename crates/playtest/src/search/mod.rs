//! Searching for a script that leads to each ending.
//!
//! The [`driver`] shares the budget out among the goals, and makes [`attempt`]s at each in several styles. On each turn
//! an attempt makes a [`plan`] backwards from its goal, takes the plan's first step, and lets the triggers answer. It
//! [explores](explore) when no plan leads on, guards against the [`threats`] that have ended earlier games, and goes back
//! to one of its [`checkpoints`] from a dead end. An ending counts only once its written script has been replayed.

mod advice;
mod attempt;
mod budget;
mod checkpoints;
mod driver;
mod explore;
mod fingerprint;
mod goal;
mod ledger;
mod miss;
mod options;
mod party;
mod plan;
mod playthrough;
mod progress;
mod propose;
mod result;
mod threats;

use std::ops::ControlFlow;

use self::budget::Budget;
pub use self::options::{DEFAULT_SEARCH_WORK, SearchOptions};
pub use self::result::{Cause, Ending, Idle, Milestone, Search, Unmet, Verdict};
use crate::simulator::Progress;
use crate::{Error, Simulator};

impl Simulator<'_> {
    /// Looks for a script that leads to each Victory, Defeat and Draw, or for a reason why there is none.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn search(&self, options: &SearchOptions) -> Result<Search, Error> {
        self.search_interruptible(options, |_| ControlFlow::Continue(()))
    }

    /// As [`search`](Self::search), calling `watch` every few milliseconds.
    ///
    /// # Errors
    /// Also [`Error::Cancelled`], once `watch` breaks.
    pub fn search_watched(
        &self,
        options: &SearchOptions,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Search, Error> {
        let search = self.search_interruptible(options, watch)?;
        if search.interrupted { Err(Error::Cancelled) } else { Ok(search) }
    }

    /// As [`search_watched`](Self::search_watched), except that once `watch` breaks it answers with what it has found,
    /// and sets [`Search::interrupted`]. This is how to keep a deadline.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn search_interruptible(
        &self,
        options: &SearchOptions,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Search, Error> {
        driver::search(self, options, Budget::new(options.work, &mut watch))
    }
}
