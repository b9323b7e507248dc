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
    let folder = call.workspace.config.maps_dir().unwrap_or(".".as_ref());
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let page = request.paging.page(names, Value::from);
    let head = json!({"maps_dir": folder.to_string_lossy(), "count": page.total});
    Ok(page.into_result(head, "maps"))
}
