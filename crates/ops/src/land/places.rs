//! Reading the places and positions in a request.

use star_edit_chk::{Point, Scenario};
use star_edit_terrain::{Ground, Place, PlaceError, PlaceNames};
use star_edit_triggers::resolve;

use crate::prelude::*;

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

/// The map's locations, as the names in a description.
struct Locations<'a> {
    scenario: &'a Scenario<'a>,
}

impl PlaceNames for Locations<'_> {
    type Error = PlaceError;

    fn point(&mut self, name: &str) -> std::result::Result<Option<Point>, PlaceError> {
        let id = resolve::location(self.scenario, name).ok();
        Ok(id.and_then(|id| self.scenario.location(id)).map(|location| location.bounds().center()))
    }
}

/// Finds a described place. Its names are the map's locations, and a location's exact name is never read as words.
pub(crate) fn locate(scenario: &Scenario<'_>, ground: Ground<'_>, text: &str) -> Result<Point> {
    let mut locations = Locations { scenario };
    let found = match locations.point(text) {
        Ok(Some(point)) => Ok(point),
        _ => text.parse().and_then(|place: Place| ground.locate_with(&place, &mut locations)),
    };
    found.map_err(|error| match error {
        PlaceError::UnknownName(ref name) if let Err(refusal) = resolve::location(scenario, name) => {
            if refusal.is_ambiguous() {
                return Error::invalid(refusal);
            }
            Error::not_found(format!("{}. A place is {}", refusal.to_string().trim_end_matches('.'), Place::FORMS))
        }
        PlaceError::NotFound { .. } => Error::not_found(error),
        _ => Error::invalid(error),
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

/// A point as text, which is also a valid place.
pub(crate) fn at(point: Point) -> String {
    format!("{}, {}", point.x, point.y)
}
