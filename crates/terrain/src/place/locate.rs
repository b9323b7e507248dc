//! Finding a described place on a map.

use star_edit_chk::{Player, Point, Rect};

use super::short_forms::{self, ENEMY, START};
use super::{Form, Place, PlaceError, Stop};
use crate::geometry::Direction;
use crate::grid::TILE;
use crate::ground::Ground;

/// The side of the square that "open ground" has free.
const OPEN: i32 = 3 * TILE;
/// Open ground is not looked for farther than this from the point meant.
const STRAY: u32 = 8 * TILE as u32;

/// What a caller of [`Ground::locate_with`] knows beyond the terrain.
pub trait PlaceNames {
    /// Why a name has no point, although the caller knows it.
    type Error: From<PlaceError>;

    /// The point that a name stands for, or `None` to leave it to the built-in names.
    ///
    /// # Errors
    /// Whatever the caller likes. The search for the place ends with that error.
    fn point(&mut self, name: &str) -> Result<Option<Point>, Self::Error>;

    /// Points that count as bases although they have no resources. There are none by default.
    fn further_bases(&self) -> &[Point] {
        &[]
    }

    /// Is asked when no ground route joins the two ends of a route: whether to measure in a straight line instead. The
    /// default is no.
    fn measures_by_air(&mut self) -> bool {
        false
    }
}

struct Lookup<'a>(&'a dyn Fn(&str) -> Option<Point>);

impl PlaceNames for Lookup<'_> {
    type Error = PlaceError;

    fn point(&mut self, name: &str) -> Result<Option<Point>, PlaceError> {
        Ok(self.0(name))
    }
}

impl Ground<'_> {
    /// Finds a place. `names` gives the points that the caller has names for, such as the map's locations; it is asked
    /// before the built-in names.
    pub fn locate(&self, place: &Place, names: &dyn Fn(&str) -> Option<Point>) -> Result<Point, PlaceError> {
        self.locate_with(place, &mut Lookup(names))
    }

    /// As [`locate`](Self::locate), for a caller whose names are worked out on demand and may fail.
    pub fn locate_with<N: PlaceNames>(&self, place: &Place, names: &mut N) -> Result<Point, N::Error> {
        Locator { ground: *self, names }.find(place)
    }
}

/// Reads `P1`, `Player 1` or `PLAYER_1`.
fn player(name: &str) -> Option<Player> {
    let name = name.to_ascii_lowercase();
    let number = name.strip_prefix("player").or(name.strip_prefix('p'))?.trim_start_matches([' ', '_']);
    number.parse::<u8>().ok().filter(|number| (1..=12).contains(number)).map(|number| Player(number - 1))
}

fn not_found<T, E: From<PlaceError>>(place: &Place, reason: impl Into<String>) -> Result<T, E> {
    Err(PlaceError::NotFound { text: place.text.clone(), reason: reason.into() }.into())
}

struct Locator<'a, N> {
    ground: Ground<'a>,
    names: &'a mut N,
}

impl<N: PlaceNames> Locator<'_, N> {
    fn find(&mut self, place: &Place) -> Result<Point, N::Error> {
        let terrain = self.ground.terrain();
        match &place.form {
            Form::At(point) if terrain.tile_at(*point).is_some() => Ok(*point),
            Form::At(_) => {
                let bounds = terrain.bounds();
                not_found(place, format!("the map measures {} x {} pixels", bounds.right, bounds.bottom))
            }
            Form::Name(name) => match self.named(name)? {
                Some(point) => Ok(point),
                None => Err(PlaceError::UnknownName(name.clone()).into()),
            },
            Form::Start(name) => match player(name) {
                Some(player) => self.start_of(place, player),
                None => self.find(&Place::named(name)),
            },
            Form::Base(nth, from) => self.base(place, *nth, from),
            Form::OnRoute(stop, ends) => self.on_route(place, *stop, ends),
            Form::Farthest(places) => {
                let mut points = vec![self.on_ground(place, &places[0])?];
                for other in &places[1..] {
                    points.push(self.find(other)?);
                }
                Ok(self.ground.farthest_from(&points).unwrap_or(points[0]))
            }
            Form::Beside(pixels, side, origin) => {
                let from = self.find(origin)?;
                let (x, y) = side.unit();
                let length = f64::from(*pixels);
                let target = from.offset((x * length).round() as i32, (y * length).round() as i32);
                self.settle(place, target, self.ground.area_at(from).map(|_| from))
            }
            Form::Near(inner) => {
                let target = self.find(inner)?;
                self.settle(place, target, None)
            }
        }
    }

    /// Finds `part` of a place, where that must be somewhere that a ground unit can stand.
    fn on_ground(&mut self, place: &Place, part: &Place) -> Result<Point, N::Error> {
        let point = self.find(part)?;
        match self.ground.area_at(point) {
            Some(_) => Ok(point),
            None => not_found(place, format!("no ground unit can stand at {:?}", part.text)),
        }
    }

    /// `None` if nobody knows the name.
    fn named(&mut self, name: &str) -> Result<Option<Point>, N::Error> {
        if let Some(point) = self.names.point(name)? {
            return Ok(Some(point));
        }
        let place = Place::named(name);
        let is = |word: &str| name.eq_ignore_ascii_case(word);
        let point = if let Some(player) = player(name) {
            self.start_of(&place, player)?
        } else if let Some(side) = Direction::from_name(name) {
            self.part_of_map(&place, side.step())?
        } else if is("center") || is("centre") || is("middle") {
            self.part_of_map(&place, (0, 0))?
        } else if is(START) {
            match self.ground.first_start() {
                Some(start) => start,
                None => self.part_of_map(&place, Direction::SouthWest.step())?,
            }
        } else if is(ENEMY) {
            let start = self.find(&Place::named(START))?;
            match self.ground.opposite_start(start) {
                Some(enemy) => enemy,
                None => return not_found(&place, "it has no ground that is far enough from the start"),
            }
        } else {
            return self.short_form(name);
        };
        Ok(Some(point))
    }

    fn short_form(&mut self, name: &str) -> Result<Option<Point>, N::Error> {
        let Some(place) = short_forms::expand(name) else { return Ok(None) };
        // `Old base` is an unknown name, and not the base of an unknown `Old`.
        match &place.form {
            Form::Name(owner) => self.named(owner),
            Form::Base(nth, owner) => match self.named(&owner.text)? {
                Some(home) => self.base_from(&place, *nth, owner, home).map(Some),
                None => Ok(None),
            },
            _ => self.find(&place).map(Some),
        }
    }

    fn base(&mut self, place: &Place, nth: usize, from: &Place) -> Result<Point, N::Error> {
        let origin = self.on_ground(place, from)?;
        self.base_from(place, nth, from, origin)
    }

    fn base_from(&self, place: &Place, nth: usize, from: &Place, origin: Point) -> Result<Point, N::Error> {
        let mut halls: Vec<(Point, u32)> =
            self.ground.bases_from(origin).into_iter().map(|(base, walk)| (base.hall, walk)).collect();
        for &hall in self.names.further_bases() {
            halls.extend(self.ground.route(origin, hall).map(|route| (hall, route.length())));
        }
        halls.sort_by_key(|&(_, walk)| walk);
        match halls.get(nth - 1) {
            Some(&(hall, _)) => Ok(hall),
            None => not_found(place, format!("bases within walking reach of {:?}: {}", from.text, halls.len())),
        }
    }

    fn on_route(&mut self, place: &Place, stop: Stop, ends: &[Place; 2]) -> Result<Point, N::Error> {
        let from = self.on_ground(place, &ends[0])?;
        let to = self.on_ground(place, &ends[1])?;
        let Some(route) = self.ground.route(from, to) else {
            let length = f64::from(from.distance(to).max(1));
            let fraction = match stop {
                Stop::Fraction(fraction) => Some(fraction),
                Stop::Pixels(pixels) => Some((f64::from(pixels) / length).min(1.0)),
                Stop::Choke(_) => None,
            };
            let Some(fraction) = fraction.filter(|_| self.names.measures_by_air()) else {
                return not_found(place, format!("no ground route joins {:?} and {:?}", ends[0].text, ends[1].text));
            };
            let part = |whole: i32| (f64::from(whole) * fraction).round() as i32;
            return self.settle(place, from.offset(part(to.x - from.x), part(to.y - from.y)), None);
        };
        match stop {
            Stop::Fraction(fraction) => Ok(self.open_ground_by(route.point_at(fraction))),
            Stop::Pixels(pixels) if pixels <= route.length() => Ok(self.open_ground_by(route.point_after(pixels))),
            Stop::Pixels(_) => {
                not_found(place, format!("the route is only {} tiles long", route.length() / TILE as u32))
            }
            Stop::Choke(nth) => {
                let narrows = self.ground.narrows(&route);
                match narrows.get(nth - 1) {
                    Some(narrow) => Ok(narrow.center),
                    None => not_found(place, format!("narrow points on the route: {}", narrows.len())),
                }
            }
        }
    }

    /// Open ground in the middle of the map, or a step of -1, 0 or 1 from it along each axis.
    fn part_of_map(&self, place: &Place, (x, y): (i32, i32)) -> Result<Point, N::Error> {
        let terrain = self.ground.terrain();
        let bounds = terrain.bounds();
        let target = Point::new(bounds.right * (4 + 3 * x) / 8, bounds.bottom * (4 + 3 * y) / 8);
        // Keep to the mainland if play is there; on a map of islands, any island will do.
        let mainland = self.ground.areas_touching(bounds).first().copied();
        let mut starts = terrain.starts().into_iter().map(|(_, start)| start);
        let on_mainland = starts.find(|&start| mainland.is_some() && self.ground.area_at(start) == mainland);
        self.settle(place, target, on_mainland)
    }

    fn start_of(&self, place: &Place, player: Player) -> Result<Point, N::Error> {
        let starts = self.ground.terrain().starts();
        if let Some(&(_, start)) = starts.iter().find(|&&(owner, _)| owner == player) {
            return Ok(start);
        }
        let owners: Vec<String> = starts.iter().map(|(owner, _)| format!("P{}", u32::from(owner.0) + 1)).collect();
        let owners = if owners.is_empty() { "nobody".to_owned() } else { owners.join(", ") };
        not_found(place, format!("it has start locations for {owners}"))
    }

    fn settle(&self, place: &Place, target: Point, reachable_from: Option<Point>) -> Result<Point, N::Error> {
        match self.ground.nearest_ground(target, reachable_from) {
            Some(point) => Ok(self.open_ground_by(point)),
            None => not_found(place, "it has no walkable ground"),
        }
    }

    /// Steps away from walls and objects, which routes hug, if there is open ground close by.
    fn open_ground_by(&self, point: Point) -> Point {
        let mut close = self.ground.spots_from(point).take_while(|&spot| spot.distance(point) <= STRAY);
        close.find(|&spot| self.ground.terrain().is_vacant(Rect::centered(spot, OPEN, OPEN))).unwrap_or(point)
    }
}
