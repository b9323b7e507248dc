use crate::folder::MAX_FILE_BYTES;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Drops all edits of a map, with their undo history, and loads its file again. Use it before \
                       making a second mission from the same base map.";
    Tool::new("sc_reset_map", "Reset map", Effect::Replaces, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let entry = call.files().find(&request.map)?;
    call.lock_map(&entry, |copy| {
        copy.load(&entry, entry.read(MAX_FILE_BYTES)?, call.workspace)?;
        if std::mem::take(&mut copy.waiting_drafts) > 0 {
            call.workspace.drafts.settle_orphans(&entry);
        }
        let scenario = copy.loaded().map.scenario();
        let (triggers, locations) = (scenario.triggers().len(), scenario.locations().count());
        Ok(json!({"ok": true, "map": entry.label(), "triggers": triggers, "locations": locations}))
    })
}
