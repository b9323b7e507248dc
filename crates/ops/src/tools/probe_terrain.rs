use star_edit_chk::{LocationId, Point, Scenario, UnitType};
use star_edit_terrain::{Area, Ground, Kind, Place, Role, Terrain, Walker};

use crate::land::{
    Ends, MAX_PROBES, MAX_ROUTES, at, box_of, check_count, check_length, enclosing, locate, locations, off_the_map,
    player_id, room_for, unit_type, walker_for,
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

struct Probe<'a> {
    scenario: &'a Scenario<'a>,
    terrain: &'a Terrain,
    unit: Option<UnitType>,
    count: usize,
    walker: Walker,
    obstacles: bool,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let map = call.open(&request.map)?;
    let (scenario, terrain) = (map.scenario(), map.terrain());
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
    let mut result = json!({"map": map.name()});
    if let Some(unit) = unit {
        result["unit"] = unit.to_string().into();
    }
    let mut asked = answer_each(call, &mut result, "points", &request.points, MAX_PROBES, |point| {
        probe.point(Point::new(point.x, point.y), json!({}))
    })?;
    asked |= answer_each(call, &mut result, "places", &request.places, MAX_PROBES, |text| {
        probe.point(locate(scenario, probe.ground(), text)?, json!({"place": text}))
    })?;
    asked |= answer_each(call, &mut result, "locations", &request.locations, MAX_PROBES, |name| {
        Ok(probe.location(locations::find(scenario, name)?))
    })?;
    asked |= answer_each(call, &mut result, "routes", &request.routes, MAX_ROUTES, |ends| probe.route(ends))?;
    match &request.bases_from {
        Some(place) => probe.bases(locate(scenario, probe.ground(), place).at("bases_from")?, &mut result),
        None if !asked => result["terrain"] = terrain.overview().into(),
        None => {}
    }
    Ok(result)
}

/// Puts the answers under the key of their questions. Returns whether there were any.
fn answer_each<T>(
    call: &Call,
    result: &mut Value,
    key: &str,
    questions: &[T],
    limit: usize,
    answer: impl Fn(&T) -> Result<Value>,
) -> Result<bool> {
    check_length(key, questions.len(), limit)?;
    for (number, question) in questions.iter().enumerate() {
        call.check_cancelled()?;
        extend(result, key, [answer(question).at(format!("{key}[{number}]"))?]);
    }
    Ok(!questions.is_empty())
}

impl<'a> Probe<'a> {
    fn ground(&self) -> Ground<'a> {
        self.terrain.ground(if self.obstacles { self.walker.with_obstacles() } else { self.walker })
    }

    fn flies(&self) -> bool {
        self.unit.is_some_and(|unit| Role::of(unit) == Role::Flyer)
    }

    /// Adds who reaches the `areas`, largest first, by terrain alone and with obstacles.
    fn add_reach(&self, answer: &mut Value, areas: impl Fn(Ground<'_>) -> Vec<Area>) {
        for (suffix, walker) in [("", self.walker), ("_with_obstacles", self.walker.with_obstacles())] {
            let ground = self.terrain.ground(walker);
            let areas = areas(ground);
            let joins = |start: Point| self.flies() || ground.area_at(start).is_some_and(|area| areas.contains(&area));
            let players = self.terrain.starts().into_iter().filter(|&(_, start)| joins(start));
            answer[format!("reaches{suffix}")] = players.map(|(player, _)| player_id(player)).collect();
            answer[format!("area_tiles{suffix}")] = areas.first().map_or(0, |area| area.tiles()).into();
        }
    }

    /// Adds whether the unit fits at `point`, and where there is room for all of them.
    fn add_fit(&self, answer: &mut Value, point: Point) {
        let Some(unit) = self.unit else { return };
        let fit = self.terrain.fits(unit, unit.snap_to_grid(point));
        answer["fits"] = fit.is_ok().into();
        if let Err(misfit) = fit {
            answer["why_not"] = misfit.to_string().into();
        }
        answer["nearest_room"] = room_for(self.terrain, unit, self.count, point).map_or(Value::Null, |spots| {
            let all = enclosing(spots.iter().map(|&spot| unit.footprint_at(spot)));
            json!({"x": spots[0].x, "y": spots[0].y, "box": box_of(all)})
        });
    }

    fn point(&self, point: Point, mut answer: Value) -> Result<Value> {
        let tile = self.terrain.tile_at(point).ok_or_else(|| off_the_map(self.scenario, &at(point)))?;
        let walkable = self.terrain.is_walkable(point);
        (answer["x"], answer["y"]) = (point.x.into(), point.y.into());
        (answer["walkable"], answer["buildable"]) = (walkable.into(), tile.is_buildable().into());
        (answer["level"], answer["terrain"]) = (tile.level().into(), tile.name().into());
        for (key, _) in
            [("unknown", tile.kind() == Kind::Unknown), ("ramp", tile.is_ramp()), ("creep", tile.is_creep())]
                .into_iter()
                .filter(|it| it.1)
        {
            answer[key] = true.into();
        }
        self.add_reach(&mut answer, |ground| ground.area_at(point).filter(|_| walkable).into_iter().collect());
        if !walkable {
            answer["nearest_ground"] = self.ground().nearest_ground(point, None).map(at).into();
        }
        self.add_fit(&mut answer, point);
        Ok(answer)
    }

    fn location(&self, id: LocationId) -> Value {
        let bounds = self.scenario.location(id).map(|location| location.bounds()).unwrap_or_default();
        let (survey, center, mut answer) =
            (self.terrain.survey(bounds), bounds.center(), locations::listed(self.scenario, id));
        let percent = |share: f64| Value::from((share * 100.0).round() as u8);
        let middle = self.terrain.tile_at(center);
        // Triggers create units at the middle and send them there, so the plain answers are about that point.
        answer["walkable"] = self.terrain.is_walkable(center).into();
        answer["buildable"] = middle.is_some_and(|tile| tile.is_buildable()).into();
        (answer["level"], answer["terrain"]) = (middle.map(|tile| tile.level()).into(), survey.terrain.into());
        (answer["walkable_percent"], answer["buildable_percent"]) =
            (percent(survey.walkable), percent(survey.buildable));
        answer["levels"] = survey.levels.into();
        if survey.unknown_tiles > 0 {
            answer["unknown_tiles"] = survey.unknown_tiles.into();
        }
        self.add_reach(&mut answer, |ground| ground.areas_touching(bounds));
        self.add_fit(&mut answer, center);
        answer
    }

    fn route(&self, ends: &Ends) -> Result<Value> {
        let ground = self.ground();
        let (from, to) = ends.locate(self.scenario, ground)?;
        let length = |walker| self.terrain.ground(walker).route(from, to).map(|route| route.length());
        let by_air = (f64::from(from.x) - f64::from(to.x)).hypot(f64::from(from.y) - f64::from(to.y)).round() as u32;
        let (route, by_terrain) = (ground.route(from, to), length(self.walker));
        let mut answer = json!({
            "from": at(from),
            "to": at(to),
            "connected": route.is_some(),
            "distance": by_terrain,
            "distance_with_obstacles": length(self.walker.with_obstacles()),
            "distance_by_air": by_air,
        });
        let Some(route) = route else {
            answer["why_not"] = match [from, to].into_iter().find(|&end| ground.area_at(end).is_none()) {
                Some(end) => format!("no ground unit can stand at {}", at(end)),
                None if by_terrain.is_some() => "placed obstacles shut every way".to_owned(),
                None => "cliffs, water or a gap too narrow for the unit lie between; it takes a flyer or a transport"
                    .to_owned(),
            }
            .into();
            return Ok(answer);
        };
        let (last, corners) = route.points().split_last().unwrap_or((&to, &[]));
        answer["path"] =
            corners.iter().step_by(corners.len() / LISTED + 1).chain([last]).map(|&point| at(point)).collect();
        let narrows = (1..).zip(ground.narrows(&route)).take(LISTED).map(|(number, narrow): (u32, _)| {
            json!({"choke": number, "at": at(narrow.center), "width": narrow.width, "distance": narrow.distance, "ramp": narrow.ramp})
        });
        answer["narrow_points"] = narrows.collect();
        Ok(answer)
    }

    fn bases(&self, from: Point, result: &mut Value) {
        let reached = self.ground().bases_from(from);
        let numbered = (1..).zip(&reached).map(|(number, &(base, distance))| (Some(number), base, Some(distance)));
        let others = self.terrain.bases().iter().filter(|base| !reached.iter().any(|(it, _)| it == base));
        let all = numbered.chain(others.map(|base| (None::<u32>, base, None)));
        let listed = all.take(LISTED).map(|(number, base, distance)| {
            let mut entry = json!({"base": number, "x": base.hall.x, "y": base.hall.y, "distance": distance, "minerals": base.minerals.len(), "geysers": base.geysers.len()});
            if let Some(player) = base.start {
                entry["start"] = player_id(player);
            }
            entry
        });
        result["bases"] = listed.collect();
        result["base_count"] = self.terrain.bases().len().into();
    }
}
