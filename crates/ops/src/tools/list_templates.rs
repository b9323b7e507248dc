use star_edit_map::Map;

use crate::folder::{Entry, Folder, MAX_FILE_BYTES};
use crate::maps::open_map;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Lists the ready-made terrain that sc_new_from_template can copy, with each map's tileset \
                       (its look) and size in tiles.";
    Tool::new("sc_list_templates", "List templates", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    #[serde(flatten)]
    paging: Paging,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let folder = call.files().templates_dir();
    let page = request.paging.page(Folder::maps_in(folder)?, |entry| match open(&entry) {
        Ok(map) => {
            let (tileset, (width, height)) = (map.scenario().tileset(), map.scenario().dimensions());
            json!({"name": entry.label(), "tileset": tileset.to_string(), "width": width, "height": height})
        }
        Err(error) => json!({"name": entry.label(), "error": error.to_string()}),
    });
    let advice = "Pass a name to sc_new_from_template. The template \"blank\" is always there: flat ground of any \
                  tileset and size.";
    let head = json!({"templates_dir": folder.to_string_lossy(), "count": page.position.total, "templates": [], "hinweis": advice});
    Ok(page.into_result(head, "templates"))
}

fn open(entry: &Entry) -> Result<Map> {
    open_map(entry, entry.read(MAX_FILE_BYTES)?)
}
