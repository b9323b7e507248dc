use star_edit_chk::{LocationId, Player, Point, Scenario, UnitType};
use star_edit_terrain::{Area, Base, Ground, Kind, Place, Role, Terrain, Walker};

use super::shown::{Identifier, is_false, sides};
use crate::land::locations::{self, ListedLocation};
use crate::land::{
    Ends, MAX_PROBES, MAX_ROUTES, at, check_count, check_length, enclosing, locate, off_the_map, room_for, unit_type,
    walker_for,
};
use crate::prelude::*;

/// A route is given with about this many corners and narrow points at most, and a list of bases with this many.
const LISTED: usize = 24;

pub(super) fn tool() -> Tool {
    let description = format!(
        "Answers questions about the ground and finds places, so that you need not guess coordinates. For points, places \
         and locations it gives walkable, buildable, level (higher overlooks lower), terrain, area_tiles (the connected \
         ground) and reaches (the players whose start connects on foot), also with placed obstacles. Given only map, it \
         describes the land. Distances are pixels, 32 to a tile. A place, here and in other tools, is {}. A name is a \
         location's. Base 1 is the nearest on foot.",
        Place::FORMS
    );
    Tool::new("sc_probe_terrain", "Probe the terrain", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Pixel {
    x: i32,
    y: i32,
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    #[serde(default)]
    points: OneOrMany<Pixel>,
    /// Places to find.
    #[serde(default)]
    places: OneOrMany<String>,
    #[serde(default)]
    locations: OneOrMany<Name>,
    /// Between two places: ground distance, path and narrow points.
    #[serde(default)]
    routes: OneOrMany<Ends>,
    /// A place. Lists the bases (resources with their town-hall spot) by ground distance from it.
    bases_from: Option<String>,
    /// Who walks; default a Marine. Adds whether this unit or building fits, and the nearest room for it.
    unit: Option<Name>,
    /// Find room for so many of unit.
    count: Option<usize>,
    /// Lead routes and bases_from around placed buildings, resources and doors.
    #[serde(default)]
    obstacles: bool,
}

/// Each answer stands under the key of its question.
#[derive(Serialize)]
struct Answers {
    map: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<PointAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Vec<PointAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locations: Vec<LocationAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    routes: Vec<RouteAnswer>,
    #[serde(flatten)]
    bases: Option<Bases>,
    /// The land in words, if nothing was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<Vec<String>>,
}

#[derive(Serialize)]
struct PointAnswer {
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    x: i32,
    y: i32,
    walkable: bool,
    buildable: bool,
    level: u8,
    terrain: &'static str,
    #[serde(skip_serializing_if = "is_false")]
    unknown: bool,
    #[serde(skip_serializing_if = "is_false")]
    ramp: bool,
    #[serde(skip_serializing_if = "is_false")]
    creep: bool,
    #[serde(flatten)]
    reach: Reach,
    /// Only for a point that is not walkable. It is `null` if there is no ground near.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest_ground: Option<Option<String>>,
    #[serde(flatten)]
    fit: Option<Fit>,
}

/// Triggers create units at the middle of a location and send them there, so the plain answers are about that point.
#[derive(Serialize)]
struct LocationAnswer {
    #[serde(flatten)]
    location: ListedLocation,
    walkable: bool,
    buildable: bool,
    level: Option<u8>,
    terrain: Option<&'static str>,
    walkable_percent: u8,
    buildable_percent: u8,
    levels: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown_tiles: Option<u32>,
    #[serde(flatten)]
    reach: Reach,
    #[serde(flatten)]
    fit: Option<Fit>,
}

/// Whose start connects to some ground, and how large that ground is.
#[derive(Serialize)]
struct Reach {
    reaches: Vec<Identifier<Player>>,
    area_tiles: u32,
    reaches_with_obstacles: Vec<Identifier<Player>>,
    area_tiles_with_obstacles: u32,
}

#[derive(Serialize)]
struct Fit {
    fits: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    why_not: Option<String>,
    nearest_room: Option<Room>,
}

#[derive(Serialize)]
struct Room {
    x: i32,
    y: i32,
    #[serde(rename = "box")]
    bounds: [i32; 4],
}

#[derive(Serialize)]
struct RouteAnswer {
    from: String,
    to: String,
    connected: bool,
    distance: Option<u32>,
    distance_with_obstacles: Option<u32>,
    distance_by_air: u32,
    #[serde(flatten)]
    way: Way,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Way {
    Open { path: Vec<String>, narrow_points: Vec<NarrowPoint> },
    Shut { why_not: String },
}

#[derive(Serialize)]
struct NarrowPoint {
    choke: usize,
    at: String,
    width: u32,
    distance: u32,
    ramp: bool,
}

#[derive(Serialize)]
struct Bases {
    bases: Vec<ListedBase>,
    base_count: usize,
}

/// A base that cannot be reached on foot has neither a number nor a distance.
#[derive(Serialize)]
struct ListedBase {
    base: Option<usize>,
    x: i32,
    y: i32,
    distance: Option<u32>,
    minerals: usize,
    geysers: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Identifier<Player>>,
}

struct Probe<'a> {
    scenario: &'a Scenario<'a>,
    terrain: &'a Terrain,
    unit: Option<UnitType>,
    count: usize,
    walker: Walker,
    obstacles: bool,
}

fn run(call: &Call, request: Request) -> Result<Reply<Answers>> {
    let map = call.open(&request.map)?;
    let scenario = map.scenario();
    let terrain = map.terrain();
    let unit = request.unit.as_deref().map(|name| unit_type(scenario, name)).transpose().at("unit")?;
    if let Some(count) = request.count {
        unit.ok_or_else(|| Error::invalid("give unit too, the type that is counted")).at("count")?;
        check_count(count)?;
    }
    let probe = Probe {
        scenario,
        terrain,
        unit,
        count: request.count.unwrap_or(1),
        walker: walker_for(unit),
        obstacles: request.obstacles,
    };
    let points = answer_each(call, "points", &request.points, MAX_PROBES, |point| {
        probe.point(Point::new(point.x, point.y), None)
    })?;
    let places = answer_each(call, "places", &request.places, MAX_PROBES, |text| {
        probe.point(locate(scenario, probe.ground(), text)?, Some(text.clone()))
    })?;
    let locations = answer_each(call, "locations", &request.locations, MAX_PROBES, |name| {
        Ok(probe.location(locations::find(scenario, name)?))
    })?;
    let routes = answer_each(call, "routes", &request.routes, MAX_ROUTES, |ends| probe.route(ends))?;
    let bases = match &request.bases_from {
        Some(place) => Some(probe.bases(locate(scenario, probe.ground(), place).at("bases_from")?)),
        None => None,
    };
    let asked_nothing =
        points.is_empty() && places.is_empty() && locations.is_empty() && routes.is_empty() && bases.is_none();
    Ok(Reply::new(Answers {
        map: map.name().to_owned(),
        unit: unit.map(|unit| unit.to_string()),
        points,
        places,
        locations,
        routes,
        bases,
        terrain: asked_nothing.then(|| terrain.overview()),
    }))
}

fn answer_each<Q, A>(
    call: &Call,
    key: &str,
    questions: &[Q],
    limit: usize,
    answer: impl Fn(&Q) -> Result<A>,
) -> Result<Vec<A>> {
    check_length(key, questions.len(), limit)?;
    let mut answers = Vec::new();
    for (number, question) in questions.iter().enumerate() {
        call.check_cancelled()?;
        answers.push(answer(question).at(format_args!("{key}[{number}]"))?);
    }
    Ok(answers)
}

/// [`Point::distance`] rounds down. At twice the scale it gives half pixels, which can be rounded to the nearest.
fn rounded_distance(from: Point, to: Point) -> u32 {
    let doubled = |point: Point| Point::new(point.x.saturating_mul(2), point.y.saturating_mul(2));
    doubled(from).distance(doubled(to)).div_ceil(2)
}

impl<'a> Probe<'a> {
    fn ground(&self) -> Ground<'a> {
        self.terrain.ground(if self.obstacles { self.walker.with_obstacles() } else { self.walker })
    }

    fn flies(&self) -> bool {
        self.unit.is_some_and(|unit| Role::of(unit) == Role::Flyer)
    }

    /// Who reaches the `areas`, which come largest first, by terrain alone and with obstacles.
    fn reach(&self, areas: impl Fn(Ground<'_>) -> Vec<Area>) -> Reach {
        let reach_of = |walker| {
            let ground = self.terrain.ground(walker);
            let areas = areas(ground);
            let joins = |start: Point| self.flies() || ground.area_at(start).is_some_and(|area| areas.contains(&area));
            let starts = self.terrain.starts().into_iter().filter(|&(_, start)| joins(start));
            let players = starts.map(|(player, _)| Identifier(player)).collect();
            (players, areas.first().map_or(0, |area| area.tiles()))
        };
        let (reaches, area_tiles) = reach_of(self.walker);
        let (reaches_with_obstacles, area_tiles_with_obstacles) = reach_of(self.walker.with_obstacles());
        Reach { reaches, area_tiles, reaches_with_obstacles, area_tiles_with_obstacles }
    }

    /// Whether the unit fits at `point`, and where there is room for all of them.
    fn fit(&self, point: Point) -> Option<Fit> {
        let unit = self.unit?;
        let misfit = self.terrain.fits(unit, unit.snap_to_grid(point)).err();
        let nearest_room = room_for(self.terrain, unit, self.count, point).ok().map(|spots| {
            let all = enclosing(spots.iter().map(|&spot| unit.footprint_at(spot)));
            Room { x: spots[0].x, y: spots[0].y, bounds: sides(all) }
        });
        Some(Fit { fits: misfit.is_none(), why_not: misfit.map(|misfit| misfit.to_string()), nearest_room })
    }

    fn point(&self, point: Point, place: Option<String>) -> Result<PointAnswer> {
        let tile = self.terrain.tile_at(point).ok_or_else(|| off_the_map(self.scenario, &at(point)))?;
        let walkable = self.terrain.is_walkable(point);
        Ok(PointAnswer {
            place,
            x: point.x,
            y: point.y,
            walkable,
            buildable: tile.is_buildable(),
            level: tile.level(),
            terrain: tile.name(),
            unknown: tile.kind() == Kind::Unknown,
            ramp: tile.is_ramp(),
            creep: tile.is_creep(),
            reach: self.reach(|ground| ground.area_at(point).filter(|_| walkable).into_iter().collect()),
            nearest_ground: (!walkable).then(|| self.ground().nearest_ground(point, None).map(at)),
            fit: self.fit(point),
        })
    }

    fn location(&self, id: LocationId) -> LocationAnswer {
        let bounds = self.scenario.location(id).map(|location| location.bounds()).unwrap_or_default();
        let survey = self.terrain.survey(bounds);
        let center = bounds.center();
        let middle = self.terrain.tile_at(center);
        let percent = |share: f64| (share * 100.0).round() as u8;
        LocationAnswer {
            location: locations::listed(self.scenario, id),
            walkable: self.terrain.is_walkable(center),
            buildable: middle.is_some_and(|tile| tile.is_buildable()),
            level: middle.map(|tile| tile.level()),
            terrain: survey.terrain,
            walkable_percent: percent(survey.walkable),
            buildable_percent: percent(survey.buildable),
            levels: survey.levels,
            unknown_tiles: Some(survey.unknown_tiles).filter(|&tiles| tiles > 0),
            reach: self.reach(|ground| ground.areas_touching(bounds)),
            fit: self.fit(center),
        }
    }

    fn route(&self, ends: &Ends) -> Result<RouteAnswer> {
        let ground = self.ground();
        let (from, to) = ends.locate(self.scenario, ground)?;
        let length = |walker| self.terrain.ground(walker).route(from, to).map(|route| route.length());
        let distance = length(self.walker);
        let way = match ground.route(from, to) {
            Some(route) => {
                let (last, corners) = route.points().split_last().unwrap_or((&to, &[]));
                let path = corners.iter().step_by(corners.len() / LISTED + 1).chain([last]).map(|&point| at(point));
                let narrows = (1..).zip(ground.narrows(&route)).take(LISTED).map(|(choke, narrow)| NarrowPoint {
                    choke,
                    at: at(narrow.center),
                    width: narrow.width,
                    distance: narrow.distance,
                    ramp: narrow.ramp,
                });
                Way::Open { path: path.collect(), narrow_points: narrows.collect() }
            }
            None => {
                let why_not = match [from, to].into_iter().find(|&end| ground.area_at(end).is_none()) {
                    Some(end) => format!("no ground unit can stand at {}", at(end)),
                    None if distance.is_some() => "placed obstacles shut every way".to_owned(),
                    None => {
                        "cliffs, water or a gap too narrow for the unit lie between; it takes a flyer or a transport"
                            .to_owned()
                    }
                };
                Way::Shut { why_not }
            }
        };
        Ok(RouteAnswer {
            from: at(from),
            to: at(to),
            connected: matches!(way, Way::Open { .. }),
            distance,
            distance_with_obstacles: length(self.walker.with_obstacles()),
            distance_by_air: rounded_distance(from, to),
            way,
        })
    }

    fn bases(&self, from: Point) -> Bases {
        let listed = |base: &Base, number, distance| ListedBase {
            base: number,
            x: base.hall.x,
            y: base.hall.y,
            distance,
            minerals: base.minerals.len(),
            geysers: base.geysers.len(),
            start: base.start.map(Identifier),
        };
        let reached = self.ground().bases_from(from);
        let numbered =
            (1..).zip(&reached).map(|(number, &(base, distance))| listed(base, Some(number), Some(distance)));
        let others = self.terrain.bases().iter().filter(|base| !reached.iter().any(|(it, _)| it == base));
        let all = numbered.chain(others.map(|base| listed(base, None, None)));
        Bases { bases: all.take(LISTED).collect(), base_count: self.terrain.bases().len() }
    }
}
