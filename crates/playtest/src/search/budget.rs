//! The work that a search may still do.

use std::ops::ControlFlow;

use crate::play::WORK_BETWEEN_REPORTS;
use crate::simulator::{Progress, Watch};

pub(super) struct Budget<'w> {
    total: u64,
    left: u64,
    /// What is kept back from the work at hand for later work.
    reserve: u64,
    unreported: u64,
    watch: Watch<'w>,
    is_interrupted: bool,
}

impl<'w> Budget<'w> {
    pub(super) fn new(total: u64, watch: Watch<'w>) -> Budget<'w> {
        let mut budget = Budget { total, left: total, reserve: 0, unreported: 0, watch, is_interrupted: false };
        let _ = budget.report();
        budget
    }

    pub(super) fn total(&self) -> u64 {
        self.total
    }

    pub(super) fn left(&self) -> u64 {
        if self.is_interrupted { 0 } else { self.left }
    }

    pub(super) fn spent(&self) -> u64 {
        self.total - self.left
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// Lets the next piece of work have this much.
    pub(super) fn grant(&mut self, share: u64) {
        self.reserve = self.left.saturating_sub(share);
    }

    /// What is left of the last grant.
    pub(super) fn allowance(&self) -> u64 {
        self.left().saturating_sub(self.reserve)
    }

    pub(super) fn has_work_left(&self) -> bool {
        self.allowance() > 0
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.left = self.left.saturating_sub(work);
        self.unreported += work;
        if self.unreported >= WORK_BETWEEN_REPORTS {
            self.unreported = 0;
            let _ = self.report();
        }
    }

    /// Tells the watcher how far the search has come. Once it has asked to stop, it is not asked again.
    pub(super) fn report(&mut self) -> ControlFlow<()> {
        if !self.is_interrupted {
            let progress = Progress { done: self.spent(), total: self.total };
            self.is_interrupted = (self.watch)(progress).is_break();
        }
        if self.is_interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
