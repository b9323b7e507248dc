use star_edit_campaign::land::Layout;
use star_edit_map::Map;

use crate::folder::{Entry, Folder, MAX_FILE_BYTES};
use crate::maps::open_map;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Lists the layouts that sc_new_from_template can generate and the ready-made maps that it can \
                       copy, with tileset (the look) and size in tiles.";
    Tool::new("sc_list_templates", "List templates", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize)]
struct Listing {
    templates_dir: String,
    count: usize,
    templates: Vec<Template>,
    #[serde(rename = "hinweis")]
    hint: &'static str,
    #[serde(flatten)]
    position: PagePosition,
    layouts: Vec<ListedLayout>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Listing>> {
    let folder = call.files().templates_dir();
    let page = request.paging.page(Folder::maps_in(folder)?, |entry| Template::of(&entry));
    let hint = "Pass a name to sc_new_from_template, or give it as a mission's map. A layout is generated in any \
                tileset and size, and differs with each seed. The template \"blank\" is flat ground.";
    Ok(Reply::new(Listing {
        templates_dir: folder.to_string_lossy().into_owned(),
        count: page.position.total,
        templates: page.items,
        layouts: Layout::ALL.into_iter().map(ListedLayout::of).collect(),
        hint,
        position: page.position,
    }))
}

#[derive(Serialize)]
struct ListedLayout {
    name: &'static str,
    description: &'static str,
    usual_tileset: String,
}

impl ListedLayout {
    fn of(layout: Layout) -> Self {
        Self { name: layout.name(), description: layout.summary(), usual_tileset: layout.default_tileset().to_string() }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Template {
    Readable { name: String, tileset: String, width: u16, height: u16 },
    Damaged { name: String, error: String },
}

impl Template {
    fn of(entry: &Entry) -> Self {
        let name = entry.label().to_owned();
        match open(entry) {
            Ok(map) => {
                let (width, height) = map.scenario().dimensions();
                Self::Readable { name, tileset: map.scenario().tileset().to_string(), width, height }
            }
            Err(error) => Self::Damaged { name, error: error.to_string() },
        }
    }
}

fn open(entry: &Entry) -> Result<Map> {
    open_map(entry, entry.read(MAX_FILE_BYTES)?)
}
