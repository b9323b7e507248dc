use crate::folder::Folder;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description =
        "Lists the map files (.scx, .scm) in the maps folder. Other tools take one of these names as `map`.";
    Tool::new("sc_list_maps", "List maps", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize)]
struct Listing {
    maps_dir: String,
    count: usize,
    maps: Vec<String>,
    #[serde(flatten)]
    position: PagePosition,
}

fn run(call: &Call, request: Request) -> Result<Reply<Listing>> {
    let folder = call.files().maps_dir();
    let page = request.paging.page(Folder::maps_in(folder)?, |entry| entry.label().to_owned());
    Ok(Reply::new(Listing {
        maps_dir: folder.to_string_lossy().into_owned(),
        count: page.position.total,
        maps: page.items,
        position: page.position,
    }))
}
