//! What players do, and the rules on what play could bring about. [`Game`](crate::Game) carries the events out.

mod abilities;
mod choice;
mod describe;
mod doors;
mod mining;
mod refusal;
mod routes;
mod weapons;

use star_edit_chk::{LocationId, Player, Point, UnitType};
use star_edit_triggers::{Alliance, Group};

pub(crate) use self::abilities::{Abilities, Foothold, supply_provider};
pub(crate) use self::doors::Doors;
pub use self::refusal::Refusal;
pub(crate) use self::routes::{ARRIVAL, sample_points};
pub(crate) use self::weapons::{Attack, WEAPON_RANGE, reveals};
use crate::program::Loc;

/// Where an event happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A location, wherever it is at that moment.
    Location(LocationId),
    /// A point, in pixels.
    Point(Point),
}

impl Place {
    pub(crate) fn location(number: Loc) -> Place {
        Place::Location(LocationId(number.into()))
    }
}

/// The units that an event or an assertion is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// Their owner. A group is read as the first human would read it.
    pub player: Group,
    /// Their type or class.
    pub unit: UnitType,
    /// Only those in a location, or those nearest to a point first.
    pub place: Option<Place>,
    /// How many; all of them if absent.
    pub count: Option<usize>,
}

/// Something that players do. An absent `player` is the first human.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the keys of a script's step")]
pub enum Event {
    /// Units arrive at a place.
    Move { units: Selection, to: Place },
    /// Units die. If `by` is absent, the killer is anyone who could.
    Kill { units: Selection, by: Option<Player> },
    /// Units of a rescuable player join a human.
    Rescue { units: Selection, by: Option<Player> },
    /// Units board a transport or bunker, or a worker picks up an item.
    Load { units: Selection, into: UnitType },
    /// Transports or bunkers put their passengers down.
    Unload { units: Selection },
    /// Units are trained or built, along with what they need.
    Build { player: Option<Player>, unit: UnitType, count: usize, place: Option<Place>, finished: bool },
    /// Resources are mined.
    Gather { player: Option<Player>, ore: u32, gas: u32 },
    /// Resources are spent.
    Spend { player: Option<Player>, ore: u32, gas: u32 },
    /// A human changes its alliances.
    Ally { player: Option<Player>, with: Group, status: Alliance },
    /// A human leaves the game.
    Leave { player: Player },
    /// The human presses Esc during a scene.
    Skip,
}

/// An event, and when it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimedEvent {
    /// The frame on which it is done, before that frame's trigger cycle.
    pub frame: u32,
    /// What is done.
    pub event: Event,
}

/// How many units an event reached, and why it left out others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Applied {
    pub(crate) units: Option<usize>,
    pub(crate) left_out: Option<Refusal>,
}
