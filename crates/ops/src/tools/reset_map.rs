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

#[derive(Serialize)]
struct Reset {
    ok: bool,
    map: String,
    triggers: usize,
    locations: usize,
}

fn run(call: &Call, request: Request) -> Result<Reply<Reset>> {
    let entry = call.files().find(&request.map)?;
    call.lock_map(&entry, |copy| {
        copy.load(&entry, entry.read(MAX_FILE_BYTES)?, call.workspace)?;
        if std::mem::take(&mut copy.waiting_drafts) > 0 {
            call.workspace.drafts.settle_orphans(&entry);
        }
        let scenario = copy.loaded().map.scenario();
        Ok(Reply::new(Reset {
            ok: true,
            map: entry.label().to_owned(),
            triggers: scenario.triggers().len(),
            locations: scenario.locations().count(),
        }))
    })
}
