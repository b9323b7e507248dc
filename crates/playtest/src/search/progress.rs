//! Telling whether an attempt is getting anywhere.

use std::collections::BTreeMap;

use super::advice::Advice;
use super::fingerprint::fingerprint;
use crate::Game;
use crate::options::{FRAMES_PER_SECOND as SECOND, MAX_SECONDS};
use crate::program::flag;

/// A turn is progress if some need on the way to the goal is nearer to being met than it has ever been, given how near
/// the needs above it are. So a timer that goes round counts once for each step that it wins for the need above.
#[derive(Default)]
pub(super) struct ProgressLog {
    smallest_gaps: BTreeMap<u64, u32>,
    /// The turns since the last progress.
    pub(super) stale_turns: u32,
    /// How many copies have run.
    copies_run: usize,
    /// The frame on which that was last seen to grow.
    last_news: u32,
}

impl ProgressLog {
    pub(super) fn starting_at(frame: u32) -> ProgressLog {
        ProgressLog { last_news: frame, ..ProgressLog::default() }
    }

    pub(super) fn copies_run(&self) -> usize {
        self.copies_run
    }

    /// The frames since a copy last ran for the first time.
    pub(super) fn frames_without_news(&mut self, game: &Game<'_>) -> u32 {
        let copies_run = game.copies().iter().filter(|copy| copy.runs > 0).count();
        if copies_run != self.copies_run {
            self.copies_run = copies_run;
            self.last_news = game.frame();
        }
        game.frame() - self.last_news
    }

    pub(super) fn record(&mut self, advice: &Advice, game: &Game<'_>) {
        self.frames_without_news(game);
        let mut context = fingerprint(&self.copies_run);
        let mut is_progress = false;
        let mut note = |key: u64, gap: u32| {
            let smallest = self.smallest_gaps.entry(key).or_insert(u32::MAX);
            is_progress |= gap < *smallest;
            *smallest = gap.min(*smallest);
            fingerprint(&(key, *smallest))
        };
        for (need, _) in &advice.chain {
            context = note(fingerprint(&(context, need.subject, need.players, need.min, need.max)), need.gap());
        }
        // A copy that is under way gets nearer with each action, and with each second of its wait.
        if let Some(copy) = advice.copy {
            let instance = game.copies()[copy];
            let wait_end = game.clock().wait_end(instance.player).filter(|&end| end < MAX_SECONDS * SECOND);
            let seconds_left = wait_end.map_or(0, |end| (end - game.frame()) / SECOND);
            let position = if instance.is(flag::RUNNING) { Some(instance.position) } else { None };
            note(fingerprint(&(context, copy, position)), if position.is_some() { seconds_left } else { 0 });
        }
        self.stale_turns = if is_progress { 0 } else { self.stale_turns + 1 };
    }
}
