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

fn run(call: &Call, request: Request) -> Result<Value> {
    let page = request.paging.page(Folder::maps_in(call.files().maps_dir())?, |entry| entry.label().into());
    let head = json!({"maps_dir": call.files().maps_dir().to_string_lossy(), "count": page.total});
    Ok(page.into_result(head, "maps"))
}
