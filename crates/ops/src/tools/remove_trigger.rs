use star_edit_chk::TriggerList;

use super::edit_triggers::{existing, note_if_shifted};
use super::list_triggers::summary;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Removes one trigger. Indices start at 0, and later triggers move down by one.";
    Tool::new("sc_remove_trigger", "Remove a trigger", Effect::Removes, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    index: usize,
    expected_revision: Option<u64>,
}

fn run(call: &Call, Request { map, index, expected_revision }: Request) -> Result<Reply<Value>> {
    let list = TriggerList::Triggers;
    call.edit(&map, expected_revision, |map| {
        let range = existing(map, list, index, 1)?;
        let removed = summary(&map.printer(list), index, &map.scenario().triggers()[index]);
        note_if_shifted(map, list, range.end);
        map.splice_triggers(list, range, &[])?;
        let remaining = map.scenario().triggers().len();
        Ok(json!({"ok": true, "removed_index": index, "removed_summary": removed, "remaining": remaining}))
    })
}
