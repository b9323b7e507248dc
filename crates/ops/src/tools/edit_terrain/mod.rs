//! `sc_edit_terrain`.

mod edit;

use star_edit_chk::{Point, Rect, Scenario};
use star_edit_landscape::{Canvas, Change, Crossing};
use star_edit_lint::Stranded;
use star_edit_map::Target;
use star_edit_terrain::Terrain;

use self::edit::{Keys, TerrainEdit};
use crate::land::{at, check_length};
use crate::prelude::*;

/// The most edits in one call of `sc_edit_terrain`.
pub const MAX_TERRAIN_EDITS: usize = 200;
/// A call warns of this many stranded things at most.
const STRANDED_SHOWN: usize = 12;

pub(super) fn tool() -> Tool {
    let description = "Paints terrain with its cliffs, shores and blends; cuts a ramp, bridge or door near a place; \
                       scatters decoration; replaces a terrain or tiles. All or none, in order: a later stroke eats \
                       into earlier ones, so paint first, then cut, then decorate. An area is a box, a place and \
                       radius, a path and width, or an outline; decorate and replace default to the whole map. \
                       Sizes are pixels. Look with sc_preview_map.";
    Tool::new("sc_edit_terrain", "Edit terrain", Effect::Removes, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    edits: OneOrMany<Keys>,
    /// Varies tiles and decoration.
    #[serde(default)]
    seed: u64,
    expected_revision: Option<u64>,
}

#[derive(Serialize)]
struct Edited {
    ok: bool,
    edits: Vec<Outcome>,
}

/// What one edit did.
#[derive(Serialize)]
struct Outcome {
    tiles_changed: u32,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    bounds: Option<[i32; 4]>,
    doodads_added: u32,
    doodads_removed: u32,
    #[serde(flatten)]
    crossing: Option<CrossingMade>,
}

/// Where a ramp, bridge or door came to be. Each point is a valid place.
#[derive(Serialize)]
struct CrossingMade {
    at: String,
    facing: &'static str,
    ends: [String; 2],
}

impl From<Change> for Outcome {
    fn from(change: Change) -> Self {
        let made = |crossing: Crossing| CrossingMade {
            at: at(crossing.center),
            facing: crossing.facing.name(),
            ends: crossing.ends.map(at),
        };
        Self {
            tiles_changed: change.tiles,
            bounds: change.area.map(|Rect { left, top, right, bottom }| [left, top, right, bottom]),
            doodads_added: change.doodads_added,
            doodads_removed: change.doodads_removed,
            crossing: change.crossing.map(made),
        }
    }
}

fn run(call: &Call, request: Request) -> Result<Reply<Edited>> {
    check_length("edits", request.edits.len(), MAX_TERRAIN_EDITS)?;
    call.edit(&request.map, request.expected_revision, |map| {
        let before = map.terrain();
        let mut canvas = Canvas::new(map.scenario()).seed(request.seed).classic(map.target() == Target::Classic);
        let mut painted = Painted { scenario: map.scenario().clone(), terrain: None };
        let mut outcomes = Vec::new();
        for (index, keys) in request.edits.iter().enumerate() {
            call.check_cancelled()?;
            let field = format!("edits[{index}]");
            let edit = TerrainEdit::read(keys, &mut painted).at(&field)?;
            let change = edit.apply(&mut canvas).map_err(Error::invalid).at(&field)?;
            if change.tiles == 0 {
                map.note(format!("{field} changed nothing: {}.", edit.why_nothing_changed()));
            } else {
                canvas.write_to(&mut painted.scenario);
                painted.terrain = None;
            }
            for &center in &change.crossings_removed {
                map.note(format!("{field} removed the ramp, bridge or door at {}, whose ground changed.", at(center)));
            }
            outcomes.push(change.into());
        }
        for (tag, content) in canvas.sections() {
            map.set_section(tag, &content)?;
        }
        warn_of_stranded(map, before);
        Ok(Edited { ok: true, edits: outcomes })
    })
}

/// The map with the edits so far, on which the places of the next one are found.
struct Painted {
    scenario: Scenario<'static>,
    /// It is analysed only when a place is asked for.
    terrain: Option<Terrain>,
}

impl Painted {
    fn locate(&mut self, place: &str) -> Result<Point> {
        let terrain = self.terrain.get_or_insert_with(|| Terrain::new(&self.scenario));
        crate::land::locate(&self.scenario, terrain.ground(Default::default()), place)
    }
}

fn warn_of_stranded(map: &mut Edit<'_, '_>, before: &Terrain) {
    let stranded = Stranded::by_change(map.scenario(), before, &Terrain::new(map.scenario()));
    for thing in stranded.iter().take(STRANDED_SHOWN) {
        map.warn(Warning::of_call("stranded", thing.to_string(), thing.help().to_owned()));
    }
    if stranded.len() > STRANDED_SHOWN {
        map.note(format!("{} more warnings about what is stranded are left out.", stranded.len() - STRANDED_SHOWN));
    }
}
