//! Conditions.

use star_edit_chk::Player;

use super::Game;
use crate::player_set::PlayerSet;
use crate::program::{Quantity, Rank, Test};

impl Game<'_> {
    /// Asks a condition as the game does, which may take a new snapshot of the unit counts.
    #[inline]
    pub(super) fn holds(&mut self, test: &Test, current: Player) -> bool {
        let value = self.read(test.quantity, self.roster.group(test.group, current));
        let Some(rank) = test.rank else { return test.min <= value && value <= test.max };
        self.roster.active().iter().all(|rival| {
            let theirs = self.read(test.quantity, PlayerSet::of(rival));
            if rank == Rank::Most { value >= theirs } else { value <= theirs }
        })
    }

    #[inline]
    fn read(&mut self, quantity: Quantity, players: PlayerSet) -> u32 {
        match quantity {
            Quantity::Units { probe, at_most } => self.world.count(probe, at_most, players),
            Quantity::Memory => {
                self.met_memory = true;
                0
            }
            _ => self.value(quantity, players),
        }
    }

    /// The true value of a quantity, summed over some players.
    #[inline]
    pub(crate) fn value(&self, quantity: Quantity, players: PlayerSet) -> u32 {
        match quantity {
            Quantity::Nothing | Quantity::Memory => 0,
            Quantity::Switch(switch) => self.switches[usize::from(switch)].into(),
            Quantity::Elapsed => self.clock.elapsed,
            Quantity::Countdown => self.clock.countdown,
            Quantity::Counter(rows) => self.counters.sum(rows, players),
            Quantity::Units { probe, at_most } => self.world.true_count(probe, at_most, players),
            Quantity::Opponents => players.iter().map(|player| self.roster.opponents(player).len() as u32).sum(),
        }
    }

    /// What a condition asks for at this moment. Most and Least become a comparison with the best of the others.
    pub(crate) fn demand(&self, test: &Test, current: Player) -> Demand {
        let (quantity, players) = (test.quantity, self.roster.group(test.group, current));
        let rivals =
            self.roster.active().without(current).iter().map(|rival| self.value(quantity, PlayerSet::of(rival)));
        let (min, max) = match test.rank {
            None => (test.min, test.max),
            Some(Rank::Most) => (rivals.max().unwrap_or(0), u32::MAX),
            Some(Rank::Least) => (0, rivals.min().unwrap_or(u32::MAX)),
        };
        Demand { quantity, players, min, max, value: self.value(quantity, players) }
    }
}

/// A condition with its group resolved, and the value that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Demand {
    pub(crate) quantity: Quantity,
    pub(crate) players: PlayerSet,
    pub(crate) min: u32,
    pub(crate) max: u32,
    pub(crate) value: u32,
}

impl Demand {
    pub(crate) fn accepts(&self, value: u32) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub(crate) fn is_met(&self) -> bool {
        self.accepts(self.value)
    }
}
