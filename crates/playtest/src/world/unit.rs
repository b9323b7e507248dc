//! One unit.

use star_edit_chk::{Elevations, Player, Point, Rect, UnitTraits, UnitType};
use star_edit_terrain::Role;

use super::Region;

/// A place in the table of units.
pub(crate) type Slot = u16;

/// A unit in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Its type.
    pub kind: UnitType,
    /// Its owner.
    pub owner: Player,
    /// Its centre, or its carrier's.
    pub position: Point,
    /// Its collision box, or its carrier's.
    pub bounds: Rect,
    /// False while it is being built or trained.
    pub completed: bool,
    /// Whether nothing but a trigger can destroy it.
    pub invincible: bool,
    /// Whether it is a hallucination, which no condition counts.
    pub hallucination: bool,
    /// Whether it is cloaked.
    pub cloaked: bool,
    /// Whether it is burrowed.
    pub burrowed: bool,
    /// Whether it is in the air, which a building is after lift-off.
    pub flying: bool,
    /// Whether it is an open door or a retracted trap.
    pub disabled: bool,
    /// Hit points in percent of the maximum. Only triggers change it, and at 0 the unit still lives.
    pub hit_points: u8,
    /// Shields in percent.
    pub shields: u8,
    /// Energy in percent.
    pub energy: u8,
    /// The minerals or gas in it.
    pub resources: u16,
    /// Where the last Order action sent it.
    pub ordered_to: Option<Point>,
    /// A number that no other unit of the game has had, unlike its slot.
    pub(crate) serial: u32,
    /// The frame on which a trigger last created or teleported it.
    pub(crate) put_on_frame: u32,
    pub(crate) carrier: Option<Slot>,
    pub(crate) cargo: u8,
    /// The elevation at which locations find it; none for what they never find.
    pub(crate) elevation: Elevations,
}

impl Unit {
    pub(crate) fn new(kind: UnitType, owner: Player, position: Point) -> Unit {
        Unit {
            kind,
            owner,
            position,
            bounds: kind.bounds_at(position),
            completed: true,
            invincible: kind.is(UnitTraits::INVINCIBLE),
            hallucination: false,
            cloaked: false,
            burrowed: false,
            flying: kind.is(UnitTraits::FLYER),
            disabled: false,
            hit_points: 100,
            shields: 100,
            energy: 25,
            resources: match Role::of(kind) {
                Role::Minerals => 1500,
                Role::Geyser | Role::Refinery => 5000,
                _ => 0,
            },
            ordered_to: None,
            serial: 0,
            put_on_frame: 0,
            carrier: None,
            cargo: 0,
            elevation: Elevations::empty(),
        }
    }

    /// Whether it is inside a transport, bunker or hangar, or in a worker's hands.
    pub fn is_carried(&self) -> bool {
        self.carrier.is_some()
    }

    pub(crate) fn is_in(&self, region: &Region) -> bool {
        let (own, rect) = (self.bounds, region.bounds);
        self.elevation.intersects(region.elevations)
            && own.left < rect.right
            && own.right > rect.left
            && own.top < rect.bottom
            && own.bottom > rect.top
            && !rect.is_inverted()
    }

    /// Whether it keeps others from being put where it is. One that was ordered away counts as gone, or the waves that
    /// nobody moves here would choke their own spawn.
    pub(crate) fn takes_room(&self) -> bool {
        !(self.flying || self.burrowed || self.disabled || self.carrier.is_some() || self.ordered_to.is_some())
            && Role::of(self.kind) != Role::Fixture
    }
}
