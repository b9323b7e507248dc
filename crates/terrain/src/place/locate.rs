//! Finding a described place on a map.

use star_edit_chk::{Player, Point};

use super::{Form, Place, PlaceError, Stop};
use crate::geometry::{Direction, centered, distance, offset};
use crate::grid::TILE;
use crate::ground::Ground;

/// The side of the square that "open ground" has free.
const OPEN: i32 = 3 * TILE;
/// Open ground is not looked for farther than this from the point meant.
const STRAY: f64 = 8.0 * TILE as f64;

type Names<'a> = &'a dyn Fn(&str) -> Option<Point>;

/// Reads `P1`, `Player 1` or `PLAYER_1`.
fn player(name: &str) -> Option<Player> {
    let name = name.to_ascii_lowercase();
    let number = name.strip_prefix("player").or(name.strip_prefix('p'))?.trim_start_matches([' ', '_']);
    number.parse::<u8>().ok().filter(|number| (1..=12).contains(number)).map(|number| Player(number - 1))
}

fn not_found(place: &Place, reason: String) -> PlaceError {
    PlaceError::NotFound { text: place.text.clone(), reason }
}

impl Ground<'_> {
    /// Finds a place. `names` gives the points that the caller has names for, such as the map's locations; it is asked
    /// before the built-in names.
    pub fn locate(&self, place: &Place, names: &dyn Fn(&str) -> Option<Point>) -> Result<Point, PlaceError> {
        let find = |inner: &Place| self.locate(inner, names);
        let off_ground = |inner: &Place| not_found(place, format!("no ground unit can stand at {:?}", inner.text));
        let on_ground = |inner: &Place| {
            let point = find(inner)?;
            self.area_at(point).map(|_| point).ok_or_else(|| off_ground(inner))
        };
        match &place.form {
            Form::At(point) if self.terrain().tile_at(*point).is_some() => Ok(*point),
            Form::At(_) => {
                let bounds = self.terrain().bounds();
                Err(not_found(place, format!("the map measures {} x {} pixels", bounds.right, bounds.bottom)))
            }
            Form::Name(name) => self.named(place, name, names),
            Form::Start(name) => match player(name) {
                Some(player) => self.start_of(place, player),
                None => names(name).ok_or_else(|| PlaceError::UnknownName(name.clone())),
            },
            Form::Base(nth, from) => {
                let bases = self.bases_from(on_ground(from)?);
                let missing =
                    || not_found(place, format!("bases within walking reach of {:?}: {}", from.text, bases.len()));
                bases.get(nth - 1).map(|(base, _)| base.hall).ok_or_else(missing)
            }
            Form::OnRoute(stop, ends) => {
                let no_way =
                    || not_found(place, format!("no ground route joins {:?} and {:?}", ends[0].text, ends[1].text));
                let route = self.route(on_ground(&ends[0])?, on_ground(&ends[1])?).ok_or_else(no_way)?;
                match *stop {
                    Stop::Fraction(fraction) => Ok(self.open_ground_by(route.point_at(fraction))),
                    Stop::Pixels(pixels) if pixels <= route.length() => {
                        Ok(self.open_ground_by(route.point_after(pixels)))
                    }
                    Stop::Pixels(_) => {
                        Err(not_found(place, format!("the route is only {} tiles long", route.length() / TILE as u32)))
                    }
                    Stop::Choke(nth) => {
                        let narrows = self.narrows(&route);
                        let missing = || not_found(place, format!("narrow points on the route: {}", narrows.len()));
                        narrows.get(nth - 1).map(|narrow| narrow.center).ok_or_else(missing)
                    }
                }
            }
            Form::Farthest(places) => {
                let points = places.iter().map(find).collect::<Result<Vec<_>, _>>()?;
                self.farthest_from(&points).ok_or_else(|| off_ground(&places[0]))
            }
            Form::Beside(pixels, side, origin) => {
                let (from, (x, y), length) = (find(origin)?, side.unit(), f64::from(*pixels));
                let target = offset(from, (x * length).round() as i32, (y * length).round() as i32);
                self.settle(place, target, self.area_at(from).map(|_| from))
            }
            Form::Near(inner) => self.settle(place, find(inner)?, None),
        }
    }

    fn named(&self, place: &Place, name: &str, names: Names<'_>) -> Result<Point, PlaceError> {
        if let Some(point) = names(name) {
            return Ok(point);
        }
        if let Some(player) = player(name) {
            return self.start_of(place, player);
        }
        let (x, y) = match Direction::from_name(name) {
            Some(side) => side.step(),
            None if ["center", "centre", "middle"].iter().any(|word| name.eq_ignore_ascii_case(word)) => (0, 0),
            None => return Err(PlaceError::UnknownName(name.to_owned())),
        };
        let bounds = self.terrain().bounds();
        let target = Point { x: bounds.right * (4 + 3 * x) / 8, y: bounds.bottom * (4 + 3 * y) / 8 };
        // Keep to the mainland if play is there; on a map of islands, any island will do.
        let mainland = self.areas_touching(bounds).first().copied();
        let mut starts = self.terrain().starts().into_iter().map(|(_, start)| start);
        self.settle(place, target, starts.find(|&start| mainland.is_some() && self.area_at(start) == mainland))
    }

    fn start_of(&self, place: &Place, player: Player) -> Result<Point, PlaceError> {
        let starts = self.terrain().starts();
        starts.iter().find(|&&(owner, _)| owner == player).map(|&(_, start)| start).ok_or_else(|| {
            let owners: Vec<String> = starts.iter().map(|(owner, _)| format!("P{}", u32::from(owner.0) + 1)).collect();
            let owners = if owners.is_empty() { "nobody".to_owned() } else { owners.join(", ") };
            not_found(place, format!("it has start locations for {owners}"))
        })
    }

    fn settle(&self, place: &Place, target: Point, reachable_from: Option<Point>) -> Result<Point, PlaceError> {
        let ground = self.nearest_ground(target, reachable_from);
        ground
            .map(|point| self.open_ground_by(point))
            .ok_or_else(|| not_found(place, "it has no walkable ground".into()))
    }

    /// Steps away from walls and objects, which routes hug, if there is open ground close by.
    fn open_ground_by(&self, point: Point) -> Point {
        let mut close = self.spots_from(point).take_while(|&spot| distance(spot, point) <= STRAY);
        close.find(|&spot| self.terrain().is_vacant(centered(spot, OPEN, OPEN))).unwrap_or(point)
    }
}
