//! What players do, and the rules on what play could bring about.

mod apply;
mod economy;
pub(crate) mod means;

use star_edit_chk::{Player, Point, Rect, UnitType};
use star_edit_triggers::{Alliance, Group};

pub(crate) use self::apply::Applied;
use crate::program::Loc;

/// Why play could not bring something about.
pub(crate) type Refusal = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Location(Loc),
    Point(Point),
}

/// The units that an event or an assertion is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    /// Read as the first human would read it.
    pub(crate) player: Group,
    pub(crate) unit: UnitType,
    /// Those in a location, or those nearest to a point first.
    pub(crate) place: Option<Place>,
    /// All of them if absent.
    pub(crate) count: Option<usize>,
}

/// An absent player is the first human.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Move {
        units: Selection,
        to: Place,
    },
    /// The killer is anyone who could, if absent.
    Kill {
        units: Selection,
        by: Option<Player>,
    },
    Rescue {
        units: Selection,
        by: Option<Player>,
    },
    Load {
        units: Selection,
        into: UnitType,
    },
    Unload {
        units: Selection,
    },
    Build {
        player: Option<Player>,
        unit: UnitType,
        count: usize,
        place: Option<Place>,
        finished: bool,
    },
    Gather {
        player: Option<Player>,
        ore: u32,
        gas: u32,
    },
    Spend {
        player: Option<Player>,
        ore: u32,
        gas: u32,
    },
    Ally {
        player: Option<Player>,
        with: Group,
        status: Alliance,
    },
    Leave {
        player: Player,
    },
    Skip,
}

/// The straight distance in pixels.
pub(crate) fn distance(a: Point, b: Point) -> u32 {
    let (dx, dy) = (u128::from(a.x.abs_diff(b.x)), u128::from(a.y.abs_diff(b.y)));
    u32::try_from((dx * dx + dy * dy).isqrt()).unwrap_or(u32::MAX)
}

pub(crate) fn grown(rect: Rect, by: i32) -> Rect {
    let Rect { left, top, right, bottom } = rect;
    Rect::new(left.saturating_sub(by), top.saturating_sub(by), right.saturating_add(by), bottom.saturating_add(by))
}
