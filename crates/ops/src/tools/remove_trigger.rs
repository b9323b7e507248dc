use star_edit_chk::TriggerList;
use star_edit_triggers::Summary;

use super::edit_triggers::{existing, note_shift};
use super::shown::{Indexed, summary};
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

#[derive(Serialize)]
struct Removed {
    ok: bool,
    removed_index: usize,
    removed_summary: Indexed<Summary>,
    remaining: usize,
}

fn run(call: &Call, Request { map, index, expected_revision }: Request) -> Result<Reply<Removed>> {
    let list = TriggerList::Triggers;
    call.edit(&map, expected_revision, |map| {
        let range = existing(map.scenario().triggers().len(), list, index, 1)?;
        let removed = summary(&map.printer(list), index, &map.scenario().triggers()[index]);
        if range.end < map.scenario().triggers().len() {
            note_shift(map, list);
        }
        map.splice_triggers(list, range, &[])?;
        let remaining = map.scenario().triggers().len();
        Ok(Removed { ok: true, removed_index: index, removed_summary: removed, remaining })
    })
}
