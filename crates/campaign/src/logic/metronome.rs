//! Keeping timers right when trigger cycles come faster than usual.
//!
//! A timer counts cycles, but the end of any wait brings the next cycle early, and hyper triggers do that all the time.
//! Waits themselves run in real time. So a player with no other waits beats the time, and timers count its beats.

use star_edit_chk::Player;
use star_edit_triggers::MAX_ACTIONS;
use star_edit_triggers::clock::{CYCLE_MS, FRAME_MS};

use super::{Check, Effect, Program, Rule};
use crate::source::Span;

/// A trigger goes on one frame after its wait has ended.
const BEAT_MS: u32 = CYCLE_MS - FRAME_MS;
/// The trigger begins again only in the cycle after its end, so the more beats it has, the less time is lost.
const BEATS: usize = (MAX_ACTIONS - 2) / 2;

impl Rule {
    fn ticks(&self) -> bool {
        self.statements.iter().any(|statement| matches!(statement.effect, Effect::Tick(_)))
    }
}

impl Program {
    /// The words behind the first timer, if there is one.
    pub(crate) fn first_timer(&self) -> Option<Span> {
        self.rules.iter().find(|rule| rule.ticks()).map(|rule| rule.span)
    }

    /// Asks for a metronome even where no wait repeats.
    pub(crate) fn insist_on_true_time(&mut self) {
        self.needs_true_time = true;
    }

    /// Whether its own waits can hasten the cycles by more than its timers can bear.
    pub(crate) fn needs_metronome(&self) -> bool {
        self.needs_true_time
            || self
                .rules
                .iter()
                .any(|rule| rule.repeats && rule.statements.iter().any(|statement| statement.effect.blocks()))
    }

    pub(crate) fn add_metronome(&mut self, timekeeper: Player, span: Span) {
        let beat = self.passing_flag("Beat of the clocks", span);
        for rule in self.rules.iter_mut().filter(|rule| rule.ticks()) {
            rule.checks.insert(0, Check::IsSet(beat));
        }
        let beats = [[Effect::Wait(BEAT_MS), Effect::Set(beat)]; BEATS].concat();
        self.rule("Metronome", span, [Check::Always], beats).repeating().plumbing().run_by(timekeeper);
    }
}
