//! Something that has to become true.

use star_edit_chk::{Rect, UnitType};

use crate::Game;
use crate::game::conditions::Demand;
use crate::game::counters::Meaning;
use crate::player_set::PlayerSet;
use crate::program::{Loc, Quantity};
use crate::world::census::Probe;
use crate::world::unit::Slot;

/// Where a unit is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Destination {
    Location(Loc),
    /// Next to another unit.
    Unit(Slot),
}

impl Destination {
    pub(crate) fn bounds(self, game: &Game<'_>) -> Rect {
        match self {
            Destination::Location(location) => game.world().locations[location].bounds,
            Destination::Unit(slot) => {
                game.world().units.get(slot).map(|unit| unit.bounds.grown(32)).unwrap_or_default()
            }
        }
    }
}

/// What players lack for an event. No condition asks for it, but triggers and rescues can provide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Means {
    /// Something that can get to this unit and kill it.
    Weapon(Slot),
    /// Something that can see this unit.
    Detector(Slot),
    /// A way for this unit to get somewhere.
    Passage(Slot, Destination),
    /// A worker and a town hall.
    Workers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Subject {
    /// Any quantity but a count of units.
    Number(Quantity),
    Units {
        probe: Probe,
        at_most: bool,
    },
    Means(Means),
}

/// The sum of a subject over some players has to lie in a range. It is a condition of a trigger, or something that an
/// action or an event takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Need {
    pub(crate) subject: Subject,
    pub(crate) players: PlayerSet,
    pub(crate) min: u32,
    pub(crate) max: u32,
    pub(crate) value: u32,
}

/// The units whose death would serve a need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Victims {
    pub(crate) owners: PlayerSet,
    pub(crate) probe: Probe,
    /// Those whose kills would do.
    pub(crate) killers: PlayerSet,
}

impl Need {
    pub(crate) fn of(demand: &Demand, game: &Game<'_>) -> Need {
        let subject = match demand.quantity {
            Quantity::Units { probe, at_most } => {
                Subject::Units { probe: game.simulator().program.probes.get(probe), at_most }
            }
            quantity => Subject::Number(quantity),
        };
        Need { subject, players: demand.players, min: demand.min, max: demand.max, value: demand.value }
    }

    pub(crate) fn at_least(min: u32, subject: Subject, players: PlayerSet, game: &Game<'_>) -> Need {
        Need { subject, players, min, max: u32::MAX, value: 0 }.as_in(game)
    }

    /// That the players have a unit of a type or class, in a location or anywhere.
    pub(crate) fn a_unit(unit: UnitType, location: Option<Loc>, players: PlayerSet, game: &Game<'_>) -> Need {
        Need::at_least(1, Subject::Units { probe: Probe { location, unit }, at_most: false }, players, game)
    }

    pub(crate) fn means(means: Means, players: PlayerSet) -> Need {
        Need { subject: Subject::Means(means), players, min: 1, max: u32::MAX, value: 0 }
    }

    /// The need with the value that it finds in a game. Means are only ever looked for when they are lacking.
    pub(crate) fn as_in(self, game: &Game<'_>) -> Need {
        let value = match self.subject {
            Subject::Number(quantity) => game.value(quantity, self.players),
            Subject::Units { probe, at_most } => game.world().count_any(probe, at_most, self.players),
            Subject::Means(_) => 0,
        };
        Need { value, ..self }
    }

    pub(crate) fn is_met(&self) -> bool {
        (self.min..=self.max).contains(&self.value)
    }

    pub(crate) fn wants_more(&self) -> bool {
        self.value < self.min
    }

    /// How far the value is from the range.
    pub(crate) fn gap(&self) -> u32 {
        self.min.saturating_sub(self.value).max(self.value.saturating_sub(self.max))
    }

    pub(crate) fn is_about_time(&self) -> bool {
        matches!(self.subject, Subject::Number(Quantity::Elapsed | Quantity::Countdown))
    }

    /// Who has to die for a count of units to fall, or for deaths, kills or a score to rise.
    pub(crate) fn victims(&self, game: &Game<'_>) -> Option<Victims> {
        let anybody = game.roster().contenders();
        let rows = match self.subject {
            Subject::Units { probe, .. } if !self.wants_more() => {
                return Some(Victims { owners: self.players, probe, killers: anybody });
            }
            Subject::Number(Quantity::Counter(rows)) if self.wants_more() => rows,
            _ => return None,
        };
        let mut found: Option<Victims> = None;
        for meaning in rows.meanings() {
            let (unit, owners, killers) = match meaning {
                Meaning::Deaths(unit) => (unit, self.players & PlayerSet::EVERYONE, anybody),
                Meaning::Kills(unit) | Meaning::Destroyed(unit) => {
                    (unit, PlayerSet::EVERYONE - self.players, anybody & self.players)
                }
                _ => continue,
            };
            // Two rows are those of Men and of Buildings.
            let unit = if found.is_some() { UnitType::ANY_UNIT } else { unit };
            found = Some(Victims { owners, probe: Probe { location: None, unit }, killers });
        }
        found
    }
}
