use star_edit_chk::text::unescape;

use super::shown::sides;
use crate::land::locations::{self, DEFAULT_SIZE, Extent};
use crate::land::{Position, ground_check, report_ground};
use crate::prelude::*;

const KEYS: &str = "center_x and center_y";

pub(super) fn tool() -> Tool {
    let description = "Creates a location: a named box in which triggers create, find or order units. Give center_x and \
                       center_y in pixels (32 to a tile), or a place. Warns about ground that will not work.";
    Tool::new("sc_create_location", "Create a location", Effect::Adds, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    name: String,
    center_x: Option<i32>,
    center_y: Option<i32>,
    #[serde(default = "default_size")]
    width: i32,
    #[serde(default = "default_size")]
    height: i32,
    /// Such as "P1", "base 2 of P2", "40% from P1 to P2"; see sc_probe_terrain.
    place: Option<String>,
    /// A unit or building: move and grow the box until count of them fit.
    room_for: Option<Name>,
    count: Option<usize>,
}

fn default_size() -> i32 {
    DEFAULT_SIZE
}

#[derive(Serialize)]
struct Created {
    ok: bool,
    name: String,
    index: u32,
    #[serde(rename = "box")]
    bounds: [i32; 4],
    #[serde(rename = "hinweis")]
    hint: &'static str,
}

fn run(call: &Call, request: Request) -> Result<Reply<Created>> {
    let Request { center_x, center_y, count, .. } = request;
    // Clients count on equal halves, rounded down, of at least a pixel.
    let [width, height] = [request.width, request.height].map(|size| (size / 2).max(1) * 2);
    let center =
        Position::given(center_x, center_y, request.place.as_deref(), KEYS)?.ok_or_else(|| Position::missing(KEYS))?;
    call.edit(&request.map, None, |edit| {
        let bounds = Extent { center, width, height, room_for: request.room_for.as_ref(), count }.bounds(edit)?;
        let id = edit.add_location(&unescape(&request.name), bounds).at("name")?;
        let mut ground = ground_check(edit.scenario());
        ground.location(edit.scenario(), edit.terrain(), id);
        report_ground(edit, ground);
        Ok(Created {
            ok: true,
            name: locations::shown_name(edit.scenario(), id),
            index: id.0,
            bounds: sides(bounds),
            hint: "Triggers refer to the location by this exact name.",
        })
    })
}
