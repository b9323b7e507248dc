//! Deaths, kills, resources and scores: one table with a row of twelve players for each.

use std::ops::Range;

use star_edit_chk::{Player, UnitType};
use star_edit_triggers::{Modifier, Resource, Score};

use crate::player_set::PlayerSet;

const TYPES_AND_CLASSES: u16 = 233;
const KILLS: u16 = TYPES_AND_CLASSES;
const RESOURCES: u16 = 2 * TYPES_AND_CLASSES;
const SCORES: u16 = RESOURCES + 2;
/// One spare row, because the player "None" reads the first cell of the next one.
const ROWS: usize = SCORES as usize + 6;

/// Neighbouring rows. Every sum that the game knows (Any unit, ore and gas, total score) is such a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rows {
    first: u16,
    count: u8,
}

/// What a single row counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Deaths(UnitType),
    Kills(UnitType),
    Ore,
    Gas,
    /// Points for completing units or buildings: this class.
    Built(UnitType),
    /// Points for destroying them.
    Destroyed(UnitType),
    Custom,
}

impl Rows {
    pub(crate) const ORE: Rows = Rows::one(RESOURCES);
    pub(crate) const GAS: Rows = Rows::one(RESOURCES + 1);
    pub(crate) const CUSTOM: Rows = Rows::one(SCORES + 4);

    const fn one(first: u16) -> Rows {
        Rows { first, count: 1 }
    }

    pub(crate) fn deaths(unit: UnitType) -> Rows {
        if unit == UnitType::ANY_UNIT { Rows { first: UnitType::MEN.0, count: 2 } } else { Rows::one(unit.0) }
    }

    pub(crate) fn kills(unit: UnitType) -> Rows {
        let deaths = Rows::deaths(unit);
        Rows { first: KILLS + deaths.first, ..deaths }
    }

    pub(crate) fn resource(resource: Resource) -> Option<Rows> {
        [Rows::ORE, Rows::GAS, Rows { first: RESOURCES, count: 2 }].get(usize::from(resource.0)).copied()
    }

    /// The parts that a score type reads.
    pub(crate) fn score(score: Score) -> Option<Rows> {
        let parts = [(0, 5), (0, 1), (1, 1), (0, 2), (2, 1), (3, 1), (2, 2), (4, 1)];
        parts.get(usize::from(score.0)).map(|&(first, count)| Rows { first: SCORES + first, count })
    }

    /// The parts that a score type writes, and each one's share of `amount`. The total leaves out the custom score.
    pub(crate) fn score_shares(score: Score, amount: u32) -> Option<(Rows, u32)> {
        let read = Rows::score(score)?;
        let count = read.count.min(4);
        Some((Rows { count, ..read }, amount.div_ceil(count.into())))
    }

    pub(crate) fn built(building: bool) -> Rows {
        Rows::one(SCORES + u16::from(building))
    }

    pub(crate) fn destroyed(building: bool) -> Rows {
        Rows::one(SCORES + 2 + u16::from(building))
    }

    pub(crate) fn range(self) -> Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.count)
    }

    pub(crate) fn overlaps(self, other: Rows) -> bool {
        self.range().start < other.range().end && other.range().start < self.range().end
    }

    /// Each row that is part of both.
    pub(crate) fn shared_with(self, other: Rows) -> impl Iterator<Item = Rows> {
        self.range().filter(move |row| other.range().contains(row)).map(|row| Rows::one(row as u16))
    }

    pub(crate) fn meanings(self) -> impl Iterator<Item = Meaning> {
        (self.first..self.first + u16::from(self.count)).map(|row| match row {
            ..KILLS => Meaning::Deaths(UnitType(row)),
            KILLS..RESOURCES => Meaning::Kills(UnitType(row - KILLS)),
            RESOURCES..SCORES => [Meaning::Ore, Meaning::Gas][usize::from(row - RESOURCES)],
            SCORES.. => match row - SCORES {
                0 => Meaning::Built(UnitType::MEN),
                1 => Meaning::Built(UnitType::BUILDINGS),
                2 => Meaning::Destroyed(UnitType::MEN),
                3 => Meaning::Destroyed(UnitType::BUILDINGS),
                _ => Meaning::Custom,
            },
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change(pub(crate) Modifier, pub(crate) u32);

impl Change {
    pub(crate) fn add(amount: u32) -> Change {
        Change(Modifier::ADD, amount)
    }

    pub(crate) fn applied_to(self, value: u32) -> u32 {
        self.0.apply(value, self.1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Counters(Vec<u32>);

impl Counters {
    pub(crate) fn new() -> Counters {
        Counters(vec![0; ROWS * 12])
    }

    pub(crate) fn sum(&self, rows: Rows, players: PlayerSet) -> u32 {
        let mut sum = 0u32;
        for player in players.iter() {
            for row in rows.range() {
                sum = sum.wrapping_add(self.0[row * 12 + player.index()]);
            }
        }
        sum
    }

    pub(crate) fn get(&self, rows: Rows, player: Player) -> u32 {
        self.sum(rows, PlayerSet::of(player))
    }

    pub(crate) fn change(&mut self, rows: Rows, player: Player, change: Change) {
        for row in rows.range() {
            let cell = &mut self.0[row * 12 + player.index()];
            *cell = change.applied_to(*cell);
        }
    }
}
