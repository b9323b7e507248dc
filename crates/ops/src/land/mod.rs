//! What the tools for locations, units and terrain share: reading places, and judging ground.

pub(crate) mod locations;
pub(crate) mod units;

use std::cell::RefCell;

use star_edit_chk::{Named, Player, Point, Rect, Scenario, UnitType};
use star_edit_terrain::{Ground, Place, PlaceError, Role, Terrain, Walker};
use star_edit_triggers::resolve;

use crate::prelude::*;

/// The most edits in one call of `sc_edit_locations` or `sc_edit_units`.
pub const MAX_PLACEMENT_EDITS: usize = 2000;
/// The most points, locations or places in one call of `sc_probe_terrain`, and marks in one of `sc_preview_map`.
pub const MAX_PROBES: usize = 100;
/// The most routes in one call of `sc_probe_terrain` or `sc_preview_map`.
pub const MAX_ROUTES: usize = 16;
/// The longer side of a picture that is sent to a client, in pixels. Models are shown nothing sharper.
pub const MAX_PREVIEW_SIZE: u32 = 1024;
/// A call warns about the ground this many times at most.
const WARNINGS_SHOWN: usize = 12;

/// The two ends of a route, as places.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ends {
    from: String,
    to: String,
}

impl Ends {
    pub(crate) fn locate(&self, scenario: &Scenario<'_>, ground: Ground<'_>) -> Result<(Point, Point)> {
        Ok((locate(scenario, ground, &self.from).at("from")?, locate(scenario, ground, &self.to).at("to")?))
    }
}

impl std::fmt::Display for Ends {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} to {:?}", self.from, self.to)
    }
}

/// Finds a described place. Its names are the map's locations, and a location's exact name is never read as words.
pub(crate) fn locate(scenario: &Scenario<'_>, ground: Ground<'_>, text: &str) -> Result<Point> {
    let refusal = RefCell::new(None);
    let names = |name: &str| match resolve::location(scenario, name) {
        Ok(id) => scenario.location(id).map(|location| location.bounds().center()),
        Err(error) => refusal.replace(Some(error)).and(None),
    };
    let found = match names(text) {
        Some(point) => Ok(point),
        None => text.parse().and_then(|place: Place| ground.locate(&place, &names)),
    };
    found.map_err(|error| match (error, refusal.into_inner()) {
        (PlaceError::UnknownName(_), Some(refusal)) if refusal.is_ambiguous() => Error::invalid(refusal),
        (PlaceError::UnknownName(_), Some(refusal)) => {
            Error::not_found(format!("{}. A place is {}", refusal.to_string().trim_end_matches('.'), Place::FORMS))
        }
        (error @ PlaceError::NotFound { .. }, _) => Error::not_found(error),
        (error, _) => Error::invalid(error),
    })
}

/// A position as a request gives it.
#[derive(Clone, Copy)]
pub(crate) enum Position<'a> {
    Exact(Point),
    Described(&'a str),
}

impl<'a> Position<'a> {
    /// `keys` are the names of `x` and `y` in the request. `None` if no position is given.
    pub(crate) fn given(x: Option<i32>, y: Option<i32>, place: Option<&'a str>, keys: &str) -> Result<Option<Self>> {
        match (x, y, place) {
            (None, None, None) => Ok(None),
            (Some(x), Some(y), None) => Ok(Some(Self::Exact(Point::new(x, y)))),
            (None, None, Some(place)) => Ok(Some(Self::Described(place))),
            (_, _, Some(_)) => Err(Error::invalid(format!("give either {keys}, or place, not both"))),
            _ => Err(Error::invalid(format!("give both {keys}"))),
        }
    }

    pub(crate) fn missing(keys: &str) -> Error {
        Error::invalid(format!("give {keys} in pixels, or a place such as \"P1\" or \"halfway from P1 to P2\""))
    }

    pub(crate) fn point(self, scenario: &Scenario<'_>, ground: Ground<'_>) -> Result<Point> {
        match self {
            Self::Exact(point) => Ok(point),
            Self::Described(text) => locate(scenario, ground, text).at("place"),
        }
    }
}

/// One real unit type, not a class.
pub(crate) fn unit_type(scenario: &Scenario<'_>, name: &str) -> Result<UnitType> {
    let unit = resolve::unit(scenario, name).map_err(Error::invalid)?;
    if unit.is_type() {
        Ok(unit)
    } else {
        Err(Error::invalid(format!("{unit} is not one type of unit; name one, such as Terran Marine")))
    }
}

/// A walker of the unit's size, or of a Marine's for anything that does not walk.
pub(crate) fn walker_for(unit: Option<UnitType>) -> Walker {
    unit.filter(|&unit| Role::of(unit) == Role::Walker).map_or_else(Walker::default, Walker::of)
}

/// Positions for a group, or a refusal that says what to try.
pub(crate) fn room_for(terrain: &Terrain, unit: UnitType, count: usize, near: Point) -> Result<Vec<Point>> {
    check_count(count)?;
    terrain.ground(walker_for(Some(unit))).room_for(unit, count, near).ok_or_else(|| {
        let wanted = match Role::of(unit) {
            Role::Refinery => "free geysers",
            _ if unit.is_on_grid() => "free buildable ground",
            _ => "free ground",
        };
        let (at, advice) = (at(near), "ask for fewer, choose another place, or give exact coordinates");
        Error::not_found(format!("there is not enough {wanted} for {count} {unit} within a walk of {at}; {advice}"))
    })
}

pub(crate) fn check_count(count: usize) -> Result<()> {
    let most = star_edit_terrain::MAX_GROUP;
    if (1..=most).contains(&count) {
        Ok(())
    } else {
        Err(Error::invalid(format!("use 1 to {most}, not {count}")).at("count"))
    }
}

pub(crate) fn check_length(field: &str, length: usize, limit: usize) -> Result<()> {
    let message = || format!("{length} entries are over the limit of {limit}; split them over several calls");
    if length > limit { Err(Error::new(ErrorKind::LimitExceeded, message()).at(field)) } else { Ok(()) }
}

/// A point as text, which is also a valid place.
pub(crate) fn at(point: Point) -> String {
    format!("{}, {}", point.x, point.y)
}

pub(crate) fn box_of(rect: Rect) -> Value {
    json!([rect.left, rect.top, rect.right, rect.bottom])
}

/// The part of `rect` on the map; it is an error if there is none.
pub(crate) fn on_the_map(scenario: &Scenario<'_>, rect: Rect) -> Result<Rect> {
    let map = scenario.bounds();
    let cut = Rect::new(rect.left.max(0), rect.top.max(0), rect.right.min(map.right), rect.bottom.min(map.bottom));
    // A box at the far end of the number range has lost its size, but its fault is that it is off the map.
    if (rect.width() <= 0 || rect.height() <= 0) && around(map.center(), map.right, map.bottom).contains(rect.center())
    {
        Err(Error::invalid(format!("the box {} is empty; give left, top, right, bottom in that order", box_of(rect))))
    } else if cut.width() <= 0 || cut.height() <= 0 {
        Err(off_the_map(scenario, &format!("the box {}", box_of(rect))))
    } else {
        Ok(cut)
    }
}

pub(crate) fn off_the_map(scenario: &Scenario<'_>, what: &str) -> Error {
    let Rect { right, bottom, .. } = scenario.bounds();
    Error::invalid(format!("{what} is outside the map, where x runs from 0 to {right} and y from 0 to {bottom}"))
}

/// The box that reaches so far from `center` each way.
pub(crate) fn around(Point { x, y }: Point, across: i32, down: i32) -> Rect {
    Rect::new(x.saturating_sub(across), y.saturating_sub(down), x.saturating_add(across), y.saturating_add(down))
}

/// The smallest box around all of `boxes`.
pub(crate) fn enclosing(boxes: impl IntoIterator<Item = Rect>) -> Rect {
    let join = |a: Rect, b: Rect| {
        Rect::new(a.left.min(b.left), a.top.min(b.top), a.right.max(b.right), a.bottom.max(b.bottom))
    };
    boxes.into_iter().reduce(join).unwrap_or_default()
}

/// `PLAYER_1`, or the bare number of an owner that the game does not have.
pub(crate) fn player_id(player: Player) -> Value {
    player.identifier().map_or_else(|| player.0.into(), Value::from)
}

/// Warnings about ground that will not work, in the shape of lint's findings.
#[derive(Default)]
pub(crate) struct GroundWarnings {
    found: Vec<Warning>,
    left_out: usize,
}

impl GroundWarnings {
    pub(crate) fn add(&mut self, message: String, help: String) {
        if self.found.len() < WARNINGS_SHOWN {
            self.found.push(Warning::of_call("unsuitable-ground", message, help));
        } else {
            self.left_out += 1;
        }
    }

    /// Whether more warnings would be shown, and so are worth the search for their advice.
    pub(crate) fn has_room(&self) -> bool {
        self.found.len() < WARNINGS_SHOWN
    }

    /// Puts them into the result of the edit.
    pub(crate) fn attach(self, edit: &mut Edit<'_, '_>) {
        if self.left_out > 0 {
            edit.note(format!("{} more warnings about the ground are left out.", self.left_out));
        }
        for warning in self.found {
            edit.warn(warning);
        }
    }
}
