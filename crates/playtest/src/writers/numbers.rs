//! How actions help with switches, counters, the countdown and opponents.

use star_edit_triggers::{Alliance, Modifier};

use super::{Judge, Need};
use crate::costs::action;
use crate::game::counters::{Change, Rows};
use crate::player_set::PlayerSet;
use crate::program::{Ai, Effect, Flip, Quantity};
use crate::roster::GroupId;

impl Judge<'_> {
    pub(super) fn of_number(&self, quantity: Quantity, effect: Effect) -> Option<u32> {
        let need = self.need;
        let wants_more = need.wants_more();
        match (quantity, effect) {
            (Quantity::Switch(_), Effect::Switch(_, flip)) => match flip {
                Flip::Random => Some(action::RANDOMIZE_SWITCH),
                Flip::Toggle => Some(action::TOGGLE_SWITCH),
                _ if (flip == Flip::On) == wants_more => Some(action::EXACT),
                _ => None,
            },
            (Quantity::Countdown, Effect::PauseCountdown(_)) if self.game.clock().countdown_paused && !wants_more => {
                Some(action::EXACT)
            }
            (Quantity::Countdown, Effect::Countdown(change)) => match change.applied_to(need.value) {
                after if wants_more && after > need.max => Some(action::RESTART_COUNTDOWN),
                after => self.of_change(change, after),
            },
            (Quantity::Opponents, Effect::End(_) | Effect::Ai(Ai::Rescuable, _)) if !wants_more => {
                let roster = self.game.roster();
                let is_opponent = need.players.iter().any(|player| roster.opponents(player).contains(self.runner));
                if is_opponent && self.runner != self.game.first_human() { Some(action::EXACT) } else { None }
            }
            (Quantity::Opponents, Effect::Alliance(_, stance))
                if (stance == Alliance::ALLIED_VICTORY) != wants_more =>
            {
                Some(action::CHANGE_ALLIANCE)
            }
            (Quantity::Opponents, Effect::Ai(Ai::Ally, _)) if !wants_more => Some(action::CHANGE_ALLIANCE),
            (Quantity::Opponents, Effect::Ai(Ai::Enemy, _)) if wants_more => Some(action::CHANGE_ALLIANCE),
            _ => None,
        }
    }

    pub(super) fn of_counter(&self, read: Rows, written: Rows, group: GroupId, change: Change) -> Option<u32> {
        let mut after = self.need.value;
        for player in (self.members(group) & self.need.players & PlayerSet::SLOTS).iter() {
            for row in written.shared_with(read) {
                let old = self.game.counters().get(row, player);
                after = after.wrapping_sub(old).wrapping_add(change.applied_to(old));
            }
        }
        self.of_change(change, after)
    }

    fn of_change(&self, change: Change, after: u32) -> Option<u32> {
        let before = self.need;
        let then = Need { value: after, ..*before };
        let step = before.value.abs_diff(after);
        let overshoots = then.wants_more() != before.wants_more();
        let comes_closer = then.gap() < before.gap();
        if then.is_met() {
            Some(action::EXACT)
        } else if change.0 == Modifier::SET_TO && step > 0 && (overshoots || comes_closer) {
            // From the other side, adding or subtracting may yet get there.
            Some(action::SET_NEARBY)
        } else if comes_closer && !overshoots {
            Some(((before.gap() / step).ilog2() + 1) * action::COUNT_A_STEP)
        } else {
            None
        }
    }
}
