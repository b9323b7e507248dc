//! How a long call and its caller keep in touch.

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// How far a call has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Units of work done. Rises with every report.
    pub done: u64,
    /// Units of work in all, if known.
    pub total: Option<u64>,
    /// What is being worked on.
    pub message: String,
}

/// The caller's side of one call: where progress goes, and whether the result is still wanted.
#[derive(Default)]
pub struct Context {
    listener: Option<Box<dyn Fn(Progress) + Send + Sync>>,
    cancelled: Option<Box<dyn Fn() -> bool + Send + Sync>>,
    release: Option<Box<dyn Fn() + Send + Sync>>,
    deadline: Option<Instant>,
    last_done: Mutex<Option<u64>>,
}

impl Context {
    /// A context that ignores progress and never cancels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sends progress to `listener`, possibly from several threads, but never from two at once.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Box::new(listener));
        self
    }

    /// Makes long calls poll `cancelled`, and stop with [`ErrorKind::Cancelled`](crate::ErrorKind) once it holds.
    #[must_use]
    pub fn cancel_when(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancelled = Some(Box::new(cancelled));
        self
    }

    /// Calls `release` when a long call has taken its own copy of the map, so that later calls need not wait for it.
    #[must_use]
    pub fn on_release(mut self, release: impl Fn() + Send + Sync + 'static) -> Self {
        self.release = Some(Box::new(release));
        self
    }

    pub(crate) fn release(&self) {
        if let Some(release) = &self.release {
            release();
        }
    }

    /// Makes calls that can stop early, such as a playtest, answer at `deadline` with what they have, and say so.
    #[must_use]
    pub fn answer_by(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Whether the caller wants an answer now, even a partial one.
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.as_ref().is_some_and(|cancelled| cancelled())
    }

    /// Reports that do not rise are dropped, since clients reject them and parallel workers finish out of order.
    pub(crate) fn report(&self, done: u64, total: Option<u64>, message: &str) {
        let Some(listener) = &self.listener else { return };
        let mut last_done = self.last_done.lock().unwrap_or_else(PoisonError::into_inner);
        if Some(done) > *last_done {
            *last_done = Some(done);
            listener(Progress { done, total, message: message.to_owned() });
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}
