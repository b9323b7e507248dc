use star_edit_chk::text::unescape;

use crate::land::locations;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Renames a location; triggers that use it follow. old_name may be a slot, such as #3.";
    Tool::new("sc_rename_location", "Rename a location", Effect::Sets, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    old_name: Name,
    new_name: String,
}

#[derive(Serialize)]
struct Renamed {
    ok: bool,
    name: String,
    index: u32,
}

fn run(call: &Call, request: Request) -> Result<Reply<Renamed>> {
    call.edit(&request.map, None, |edit| {
        let id = locations::find(edit.scenario(), &request.old_name).at("old_name")?;
        edit.rename_location(id, &unescape(&request.new_name)).at("new_name")?;
        Ok(Renamed { ok: true, name: locations::shown_name(edit.scenario(), id), index: id.0 })
    })
}
