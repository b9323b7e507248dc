use star_edit_balance::Setup;
use star_edit_chk::{LocationId, Rect, Scenario, TILE};
use star_edit_terrain::{Ground, Image, Layer, PICTURE_SIZES, Picture, Terrain};

use super::combat::{self, SkillName};
use crate::config::Audience;
use crate::land::{
    Ends, MAX_PREVIEW_SIZE, MAX_PROBES, MAX_ROUTES, around, check_length, locate, locations, on_the_map, unit_type,
    walker_for,
};
use crate::prelude::*;

const DEFAULT_RADIUS: i32 = 16 * TILE;
/// In a region no larger than this, units are named unless the layers are given.
const CLOSE_UP: i32 = 48 * TILE;
/// The caption spends about this many bytes on the names of numbered locations.
const KEY_BYTES: usize = 5000;
const ROUTE_COLORS: [&str; 4] = ["pink", "lime", "violet", "white"];

pub(super) fn tool() -> Tool {
    let description = "Draws the map: levels, water, cliffs, ramps, resources, units and labelled locations, with pixel \
                       coordinates on the edges. Look before and after placing things. Places are as in sc_probe_terrain.";
    Tool::new("sc_preview_map", "Preview a map", Effect::Reads, description, run)
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Shown {
    Reach,
    Resources,
    Starts,
    Units,
    Locations,
    UnitNames,
    Bases,
}

const LAYERS: [(Shown, Layer); 6] = [
    (Shown::Reach, Layer::Reach),
    (Shown::Resources, Layer::Resources),
    (Shown::Starts, Layer::Starts),
    (Shown::Units, Layer::Units),
    (Shown::Locations, Layer::Locations),
    (Shown::UnitNames, Layer::UnitNames),
];

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    /// Zoom to left, top, right, bottom.
    region: Option<[i32; 4]>,
    /// Or zoom to a place.
    around: Option<String>,
    /// Of that zoom, in pixels.
    radius: Option<i32>,
    /// Default the first five.
    #[schemars(extend("x-keep-empty" = true))]
    layers: Option<OneOrMany<Shown>>,
    #[serde(default)]
    routes: OneOrMany<Ends>,
    /// Places to mark.
    #[serde(default)]
    marks: OneOrMany<String>,
    /// Who walks the routes.
    unit: Option<Name>,
    /// The picture's longer side.
    size: Option<u32>,
    /// Show the units after this many game seconds of combat, as in sc_playtest.
    at_seconds: Option<u32>,
    skill: Option<SkillName>,
    seed: Option<u32>,
}

impl Request {
    fn moment(&self, call: &Call, map: &OpenMap) -> Result<Option<(Terrain, String)>> {
        let Some(seconds) = self.at_seconds else {
            let is_unused = self.skill.is_some_and(|skill| skill != SkillName::Idle);
            return if is_unused {
                Err(Error::invalid("give at_seconds too, the moment to show").at("skill"))
            } else {
                Ok(None)
            };
        };
        let mut setup = Setup::new(self.skill.unwrap_or_default().into());
        setup.seed = self.seed.unwrap_or(0);
        combat::moment(call, map, seconds, setup).map(Some)
    }

    fn region(&self, scenario: &Scenario<'_>, ground: Ground<'_>) -> Result<Rect> {
        match (self.region, &self.around, self.radius) {
            (None, None, None) => Ok(scenario.bounds()),
            (Some([left, top, right, bottom]), None, None) => {
                on_the_map(scenario, Rect::new(left, top, right, bottom)).at("region")
            }
            (None, Some(place), radius) => {
                let radius = radius.unwrap_or(DEFAULT_RADIUS).max(TILE);
                on_the_map(scenario, around(locate(scenario, ground, place).at("around")?, radius, radius)).at("around")
            }
            _ => Err(Error::invalid("give either region, or around with an optional radius")),
        }
    }
}

fn run(call: &Call, request: Request) -> Result<Output> {
    check_length("routes", request.routes.len(), MAX_ROUTES)?;
    check_length("marks", request.marks.len(), MAX_PROBES)?;
    let map = if request.at_seconds.is_some() { call.open_for_long(&request.map)? } else { call.open(&request.map)? };
    let scenario = map.scenario();
    let moment = request.moment(call, &map)?;
    let terrain = moment.as_ref().map_or(map.terrain(), |(terrain, _)| terrain);
    let walker = walker_for(request.unit.as_deref().map(|name| unit_type(scenario, name)).transpose().at("unit")?);
    let ground = terrain.ground(walker);
    let region = request.region(scenario, ground)?;
    let largest = match call.audience() {
        Audience::Client => MAX_PREVIEW_SIZE,
        Audience::Terminal => *PICTURE_SIZES.end(),
    };
    let mut picture =
        Picture::new(scenario, terrain).region(region).size(request.size.unwrap_or(MAX_PREVIEW_SIZE).min(largest));
    picture = match &request.layers {
        Some(wanted) => {
            LAYERS.iter().fold(picture, |picture, (shown, layer)| picture.layer(*layer, wanted.contains(shown)))
        }
        None => picture.layer(Layer::UnitNames, region.width().max(region.height()) <= CLOSE_UP),
    };

    if moment.is_some() && request.layers.is_none() {
        // A start's mark would hide the middle of a base, where the fighting is.
        picture = picture.layer(Layer::Starts, false);
    }

    let mut lines = Vec::from_iter(moment.as_ref().map(|(_, sentence)| sentence.clone()));
    let mut colors = ROUTE_COLORS.iter().cycle();
    for (number, ends) in request.routes.iter().enumerate() {
        let (from, to) = ends.locate(scenario, ground).at(format!("routes[{number}]"))?;
        let open = terrain.ground(walker.with_obstacles()).route(from, to);
        let remark = if open.is_some() { "" } else { " Placed obstacles shut it." };
        match open.or_else(|| ground.route(from, to)) {
            Some(route) => {
                let color = colors.next().unwrap_or(&"");
                lines.push(format!("The {color} route, {ends}, is {} pixels long.{remark}", route.length()));
                picture = picture.route(route);
            }
            None => lines.push(format!("There is no ground route from {ends}.")),
        }
    }
    for (number, place) in request.marks.iter().enumerate() {
        picture = picture.mark(locate(scenario, ground, place).at(format!("marks[{number}]"))?, place);
    }
    if request.layers.as_ref().is_some_and(|layers| layers.contains(&Shown::Bases)) {
        let home = terrain.starts().first().copied();
        let reached = home.map(|(_, start)| ground.bases_from(start)).unwrap_or_default();
        lines.extend(home.map(|(player, _)| format!("Bases are numbered by their ground distance from {player}.")));
        for base in terrain.bases().iter().filter(|base| base.start.is_none()).take(MAX_PROBES) {
            let number = reached.iter().position(|(it, _)| *it == base);
            picture =
                picture.mark(base.hall, number.map_or("base".to_owned(), |number| format!("base {}", number + 1)));
        }
    }
    let image = picture.render();
    Ok(Output::Image { caption: caption(&map, &image, lines), png: image.png })
}

fn caption(map: &OpenMap, image: &Image, remarks: Vec<String>) -> String {
    let scenario = map.scenario();
    let Rect { left, top, right, bottom } = image.region;
    let mut lines = vec![format!(
        "{}: x {left} to {right} and y {top} to {bottom}, in the map pixels that the edges show and the tools take. \
         Lighter ground is higher, amber is a ramp, dark is blocked, and no start reaches hatched ground on foot.",
        map.name()
    )];
    lines.extend(remarks);
    let mut bytes_left = KEY_BYTES;
    for (heading, ids) in [
        ("Locations labelled by slot", &image.numbered),
        ("Locations with no room for a label (zoom in)", &image.unlabelled),
    ] {
        if !ids.is_empty() {
            lines.push(format!("{heading}: {}.", location_key(scenario, ids, &mut bytes_left)));
        }
    }
    if image.region == scenario.bounds() {
        lines.extend(map.terrain().overview());
    }
    lines.join("\n")
}

/// The slots and names of as many locations as fit in `bytes_left`, which is reduced by them.
fn location_key(scenario: &Scenario<'_>, ids: &[LocationId], bytes_left: &mut usize) -> String {
    let mut entries = Vec::new();
    for &id in ids {
        let entry = match scenario.location_name(id) {
            Some(_) => format!("#{} {:?}", id.0, locations::shown_name(scenario, id)),
            None => format!("#{}", id.0),
        };
        let Some(left) = bytes_left.checked_sub(entry.len() + ", ".len()) else {
            entries.push(format!("{} more in sc_list_locations", ids.len() - entries.len()));
            break;
        };
        *bytes_left = left;
        entries.push(entry);
    }
    entries.join(", ")
}
