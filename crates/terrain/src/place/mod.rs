//! Places described in words, such as `halfway from P1 to base 2 of P2`.

mod homes;
mod locate;
mod parse;
mod short_forms;

use std::fmt;
use std::str::FromStr;

use star_edit_chk::Point;

pub use self::locate::PlaceNames;
use crate::geometry::Direction;

/// The longest description, in bytes.
pub const MAX_PLACE_BYTES: usize = 400;

/// A place on a map, described so that it means something on any map. [`Ground::locate`](crate::Ground::locate) finds
/// it.
///
/// | Description | Place |
/// | --- | --- |
/// | `1200, 800` | that point, in pixels |
/// | `tile 37, 25` | the middle of that tile |
/// | `Exit`, `"Gate to the north"` | a name that the caller knows; quote one that reads as a description |
/// | `P1`, `start of Player 1` | that player's start location |
/// | `center`, `north`, `south-west`, ... | open ground in that part of the map |
/// | `base 2 of A` | the town-hall spot of the second nearest base from A, on foot |
/// | `40% from A to B`, `halfway from A to B` | open ground that far along the route |
/// | `12 tiles from A to B` | the same, by distance |
/// | `choke 1 from A to B` | the first narrow point on the route |
/// | `farthest from A and B` | the reachable open ground with the longest walk to the nearest of them |
/// | `6 tiles north of A` | open ground near that point, reachable from A |
/// | `near A` | the nearest open ground |
/// | `start`, `enemy` | the [first start location](crate::Ground::first_start), and the [one farthest from it](crate::Ground::opposite_start) |
/// | `halfway`, `choke`, `30% along the route` | on the route from `start` to `enemy` |
/// | `natural`, `P2's natural`, `enemy's third base` | the second base of `start` or of that name; its third |
///
/// A and B are places again; put one in brackets if it could be read in two ways. Letter case does not matter, except in
/// names.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    text: String,
    form: Form,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    At(Point),
    Name(String),
    Start(String),
    Base(usize, Box<Place>),
    OnRoute(Stop, Box<[Place; 2]>),
    Farthest(Vec<Place>),
    Beside(u32, Direction, Box<Place>),
    Near(Box<Place>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stop {
    Fraction(f64),
    Pixels(u32),
    Choke(usize),
}

impl Place {
    /// The forms of a description in one line, for help texts.
    pub const FORMS: &'static str = "\"X, Y\" in pixels, a name, \"P1\" (its start), \"center\", \"north-east\", \
        \"base 2 of A\", \"40% from A to B\", \"12 tiles from A to B\", \"choke 1 from A to B\", \
        \"farthest from A and B\", \"6 tiles north of A\" or \"near A\", where A and B are places again";

    /// The place with this name. The name is never read as a description.
    pub fn named(name: &str) -> Place {
        Place { text: name.to_owned(), form: Form::Name(name.to_owned()) }
    }

    /// The `nth` nearest base from a place, on foot, counted from 1.
    pub fn base(nth: usize, from: Place) -> Place {
        let nth = nth.max(1);
        Place { text: format!("base {nth} of {}", from.operand()), form: Form::Base(nth, Box::new(from)) }
    }

    /// Open ground part of the way along a route: 0.0 is its start and 1.0 its end.
    pub fn along(fraction: f64, from: Place, to: Place) -> Place {
        let fraction = if fraction >= 0.0 { fraction.min(1.0) } else { 0.0 };
        let percent = (fraction * 10_000.0).round() / 100.0;
        Place::on_route(&format!("{percent}%"), Stop::Fraction(fraction), from, to)
    }

    /// Open ground this many pixels along a route.
    pub fn after(pixels: u32, from: Place, to: Place) -> Place {
        Place::on_route(&format!("{pixels} pixels"), Stop::Pixels(pixels), from, to)
    }

    /// The `nth` narrow point on a route, counted from 1.
    pub fn choke(nth: usize, from: Place, to: Place) -> Place {
        let nth = nth.max(1);
        Place::on_route(&format!("choke {nth}"), Stop::Choke(nth), from, to)
    }

    fn on_route(words: &str, stop: Stop, from: Place, to: Place) -> Place {
        let text = format!("{words} from {} to {}", from.operand(), to.operand());
        Place { text, form: Form::OnRoute(stop, Box::new([from, to])) }
    }

    /// The description as a part of a longer one.
    fn operand(&self) -> String {
        match self.form {
            _ if !self.text.contains(' ') => self.text.clone(),
            Form::Name(ref name) => format!("\"{name}\""),
            _ => format!("({})", self.text),
        }
    }

    /// The names that the description uses, in order. They include built-in ones such as `center` and `P1`, which a
    /// caller's names may override.
    pub fn names(&self) -> Vec<&str> {
        match &self.form {
            Form::At(_) => Vec::new(),
            Form::Name(name) | Form::Start(name) => vec![name],
            Form::Base(_, place) | Form::Beside(_, _, place) | Form::Near(place) => place.names(),
            Form::OnRoute(_, ends) => ends.iter().flat_map(Place::names).collect(),
            Form::Farthest(places) => places.iter().flat_map(Place::names).collect(),
        }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Place {
        Place { text: format!("{}, {}", point.x, point.y), form: Form::At(point) }
    }
}

impl FromStr for Place {
    type Err = PlaceError;

    fn from_str(text: &str) -> Result<Place, PlaceError> {
        if text.len() > MAX_PLACE_BYTES {
            let start = text.chars().take(30).chain("...".chars()).collect();
            return Err(PlaceError::Syntax { text: start, expected: format!("at most {MAX_PLACE_BYTES} bytes") });
        }
        parse::place(text)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Why a description could not be read, or could not be found on this map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The words do not describe a place.
    #[error("cannot read the place {text:?}: expected {expected}")]
    Syntax {
        /// The part at fault.
        text: String,
        /// What would work.
        expected: String,
    },
    /// Neither the caller nor the terrain knows this name.
    #[error("no place is called {0:?}; a place is {forms}", forms = Place::FORMS)]
    UnknownName(String),
    /// The map has no such place.
    #[error("cannot find {text:?} on this map: {reason}")]
    NotFound {
        /// The part at fault.
        text: String,
        /// What the map has instead.
        reason: String,
    },
}
