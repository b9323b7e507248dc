use super::list_triggers::list_for;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Removes all triggers; with briefing, the briefing instead. A map made for ordinary matches comes \
                       with triggers that end the game when a side has no buildings, so clear them for a mission.";
    Tool::new("sc_clear_triggers", "Remove all triggers", Effect::Replaces, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    briefing: Option<bool>,
    expected_revision: Option<u64>,
}

#[derive(Serialize)]
struct Cleared {
    ok: bool,
    removed: usize,
}

fn run(call: &Call, request: Request) -> Result<Reply<Cleared>> {
    let list = list_for(request.briefing);
    call.edit(&request.map, request.expected_revision, |map| {
        let removed = map.scenario().trigger_list(list).len();
        map.splice_triggers(list, 0..removed, &[])?;
        Ok(Cleared { ok: true, removed })
    })
}
