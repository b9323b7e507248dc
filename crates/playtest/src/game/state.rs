//! The state of a game, for the rest of the crate to read. Only triggers, events and combat change it.

use star_edit_chk::Player;

use super::clock::Clock;
use super::counters::Counters;
use super::journal::Journal;
use super::{ActionRef, Decision, Game, Instance};
use crate::Simulator;
use crate::player_set::PlayerSet;
use crate::program::Outcome;
use crate::world::World;

impl<'s> Game<'s> {
    #[inline]
    pub(crate) fn simulator(&self) -> &'s Simulator<'s> {
        self.simulator
    }

    #[inline]
    pub(crate) fn world(&self) -> &World<'s> {
        &self.world
    }

    #[inline]
    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline]
    pub(crate) fn counters(&self) -> &Counters {
        &self.counters
    }

    /// Every player's copies of the triggers, in the order in which they run.
    #[inline]
    pub(crate) fn copies(&self) -> &[Instance] {
        &self.copies
    }

    /// The human whose outcome counts.
    #[inline]
    pub(crate) fn first_human(&self) -> Player {
        self.first_human
    }

    /// The players who were active at the start.
    #[inline]
    pub(crate) fn starters(&self) -> PlayerSet {
        self.starters
    }

    #[inline]
    pub(crate) fn is_multiplayer(&self) -> bool {
        self.multiplayer
    }

    /// How the game was decided for each of Players 1 to 8.
    #[inline]
    pub(crate) fn decisions(&self) -> &[Decision; 8] {
        &self.decisions
    }

    /// The last copy to restart the count to the end screen.
    #[inline]
    pub(crate) fn last_ending(&self) -> Option<usize> {
        self.last_ending
    }

    /// The computers that have started an AI script.
    #[inline]
    pub(crate) fn ai_players(&self) -> PlayerSet {
        self.ai_players
    }

    #[inline]
    pub(crate) fn objectives(&self) -> Option<ActionRef> {
        self.objectives
    }

    #[inline]
    pub(crate) fn leaderboard(&self) -> Option<ActionRef> {
        self.leaderboard
    }

    #[inline]
    pub(crate) fn next_scenario(&self) -> Option<ActionRef> {
        self.next_scenario
    }

    /// Whether an EUD condition was asked or an EUD action came up.
    #[inline]
    pub(crate) fn met_memory(&self) -> bool {
        self.met_memory
    }

    #[inline]
    pub(crate) fn cycles(&self) -> u32 {
        self.cycles
    }

    #[inline]
    pub(crate) fn journal(&self) -> Option<&Journal> {
        self.journal.as_ref()
    }

    /// Keeps a record of every action from now on.
    pub(crate) fn start_journal(&mut self) {
        self.journal = Some(Journal::new(self.copies.len()));
    }

    /// The trigger that gave the first human its result.
    pub fn decided_by(&self) -> Option<usize> {
        self.decider().map(|copy| self.copies[copy].trigger as usize)
    }

    /// The copy whose action gave the first human its result: its own, or else another player's win.
    pub(crate) fn decider(&self) -> Option<usize> {
        let decision = &self.decisions[self.first_human.index()];
        let rank = |&&(copy, outcome): &&(usize, Outcome)| {
            (self.copies[copy].player != self.first_human, outcome != decision.outcome, outcome)
        };
        let counts = |&&(copy, outcome): &&(usize, Outcome)| {
            self.copies[copy].player == self.first_human || outcome != Outcome::Defeat
        };
        decision.causes.iter().filter(counts).min_by_key(rank).map(|&(copy, _)| copy)
    }
}
