//! Whether a preserved Victory holds off the end screen for ever.

use star_edit_triggers::Modifier;

use super::Possibilities;
use super::bounds::may_mean;
use crate::game::counters::{Change, Meaning};
use crate::player_set::PlayerSet;
use crate::program::{Effect, Flip, Quantity, Test, flag};

impl Possibilities<'_> {
    /// Whether a preserved Victory, once it has run, must run on every cycle and so hold off the end screen for ever.
    pub(crate) fn repeats_for_ever(&self, trigger: usize) -> bool {
        let rule = &self.start.simulator().program.rules[trigger];
        let humans = self.start.roster().humans();
        let Some((copy, _)) = self.start.copies_of(trigger).find(|(_, copy)| humans == PlayerSet::of(copy.player))
        else {
            return false;
        };
        self.conclusive
            && rule.is_preserved()
            && !rule.can_wait()
            && !self.effects().any(|(_, effect)| matches!(effect, Effect::Pause(true)))
            && self.start.copies_of(trigger).count() == 1
            && rule.tests.iter().all(|test| test.rank.is_none() && self.stays_true(test, copy))
    }

    /// The effects of all copies that may run.
    fn effects(&self) -> impl Iterator<Item = (usize, Effect)> {
        let copies = (0..self.possible.len()).filter(|&copy| self.possible[copy]);
        copies.flat_map(|copy| self.start.rule(copy).effects().map(move |effect| (copy, *effect)))
    }

    /// Whether a condition of the lone human's `winner` stays true after the win, when all computers are defeated.
    fn stays_true(&self, test: &Test, winner: usize) -> bool {
        let human = self.start.copies()[winner].player;
        let computers = self.start.roster().computers();
        let is_over_by_then = |copy: usize| {
            let rule = self.start.rule(copy);
            let instance = self.start.copies()[copy];
            copy < winner
                && rule.tests.is_empty()
                && !rule.is_preserved()
                && !rule.can_wait()
                && !instance.is(flag::RUNNING)
        };
        let others_win = self.effects().any(|(copy, effect)| {
            computers.contains(self.start.copies()[copy].player)
                && matches!(effect, Effect::End(outcome) if outcome != crate::Outcome::Defeat)
        });
        let never = |undoes: &dyn Fn(Effect) -> bool| {
            !self.effects().any(|(copy, effect)| undoes(effect) && !is_over_by_then(copy))
        };
        let only_more = test.max == u32::MAX;
        let only_less = test.min == 0;
        let players = may_mean(&self.start, test.group, human);
        match test.quantity {
            Quantity::Elapsed => only_more,
            Quantity::Switch(switch) => {
                let keeps = if test.min == 1 { Flip::On } else { Flip::Off };
                never(&|effect| matches!(effect, Effect::Switch(other, flip) if other == switch && flip != keeps))
            }
            Quantity::Countdown => only_less && never(&|effect| matches!(effect, Effect::Countdown(_))),
            Quantity::Counter(rows) => {
                let is_tally = rows.meanings().all(|meaning| !matches!(meaning, Meaning::Ore | Meaning::Gas));
                let lowers = |effect| match effect {
                    Effect::Counter(other, _, Change(how, _)) => other.overlaps(rows) && how != Modifier::ADD,
                    _ => false,
                };
                only_more && is_tally && test.group.is_one_player() && never(&lowers)
            }
            Quantity::Opponents => only_less && !others_win,
            Quantity::Units { .. } => {
                let adds = |effect| matches!(effect, Effect::Create { .. } | Effect::Give(..));
                only_less
                    && !others_win
                    && (players - computers).is_empty()
                    && (!test.group.is_one_player() || never(&adds))
            }
            Quantity::Nothing | Quantity::Memory => false,
        }
    }
}
