//! Hyper triggers: preserved triggers full of the shortest waits, which make cycles come every other frame.

use star_edit_chk::Player;
use star_edit_playtest::PlayerSet;

use super::Trigger;

#[derive(Debug, Default)]
pub(crate) struct Hypers {
    first: Option<usize>,
    /// For each player, the index of each unconditional one, with the cycles that it and those above it last.
    bursts: [Vec<(usize, u64)>; 8],
}

impl Hypers {
    pub(super) fn new<'a>(triggers: impl Iterator<Item = &'a Trigger<'a>>) -> Self {
        let mut hypers = Self::default();
        for trigger in triggers.filter(|trigger| trigger.is_hyper) {
            hypers.first.get_or_insert(trigger.index);
            let waits = u64::from(trigger.waiting_frames(false) / 2);
            for player in trigger.runners.iter().filter(|_| trigger.start_time().is_some()) {
                let cycles = hypers.burst_above(player, usize::MAX).saturating_mul(waits + 1);
                hypers.bursts[player.index()].push((trigger.index, cycles));
            }
        }
        hypers
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub(crate) fn first(&self) -> Option<usize> {
        self.first
    }

    /// Those who run unconditional ones.
    pub(crate) fn runners(&self) -> PlayerSet {
        Player::slots().filter(|player| !self.bursts[player.index()].is_empty()).collect()
    }

    /// The cycles for which the player's hyper triggers above `index` keep the wait timer; 1 if there are none.
    pub(crate) fn burst_above(&self, player: Player, index: usize) -> u64 {
        let bursts = &self.bursts[player.index()];
        bursts[..bursts.partition_point(|&(hyper, _)| hyper < index)].last().map_or(1, |&(_, cycles)| cycles)
    }
}
