use std::borrow::Cow;

use schemars::{Schema, SchemaGenerator};
use star_edit_chk::{TriggerList, TriggerRecord};
use star_edit_triggers::table::{List, Value as Argument};
use star_edit_triggers::{Action, Summary, Trigger, clock, json};

use super::shown::{Indexed, summary};
use crate::prelude::*;

const MOST_TIMES: usize = 8;
const EXAMPLE: &str = concat!(
    r#"{"players":["PLAYER_1"],"preserve":false,"conditions":[{"type":"elapsed_time","seconds":60}],"#,
    r#""actions":[{"type":"create_unit","player":"PLAYER_2","unit":"Zergling","amount":6,"location":"Anywhere"}]}"#
);

pub(super) fn tool() -> Tool {
    let description = format!(
        "Appends a trigger: when all conditions (max 16; [] is always) hold, the actions (max 64) run, once for each \
         player in players. It REPEATS every 1.3 s unless preserve is false. Texts and sounds reach only a human \
         owner. seconds is game time (89 per real minute), duration_ms real time; transmission and play_wav time \
         themselves. A switch is a named on/off flag; a counter is a named number, given to deaths and set_deaths in \
         place of unit; new names are allocated. An action's amount defaults to 1; to kill, remove, move, give or \
         modify all units send 0. comparator defaults to AT_LEAST, modifier to SET_TO. sc_reference explains each \
         type. Example: {EXAMPLE}"
    );
    Tool::new("sc_add_trigger", "Add a trigger", Effect::Adds, description, run)
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Request {
    #[serde(skip_serializing)]
    map: String,
    /// PLAYER_1..8, FORCE_1..4, ALL_PLAYERS. A bare 1 is Player 2
    players: Vec<Name>,
    conditions: Vec<Entry<false>>,
    actions: Vec<Entry<true>>,
    #[serde(default = "preserved")]
    preserve: bool,
    #[serde(skip_serializing)]
    #[schemars(extend("x-hidden" = true))]
    expected_revision: Option<u64>,
    // The rest of what sc_list_triggers gives as JSON.
    #[schemars(extend("x-hidden" = true))]
    disabled: Option<bool>,
    #[schemars(extend("x-hidden" = true))]
    raw: Option<serde_json::Map<String, Value>>,
    #[schemars(extend("x-hidden" = true))]
    index: Option<usize>,
}

fn preserved() -> bool {
    true
}

/// A condition or an action, which the triggers crate checks.
#[derive(Deserialize, Serialize)]
#[serde(transparent)]
struct Entry<const IS_ACTION: bool>(Value);

impl<const IS_ACTION: bool> JsonSchema for Entry<IS_ACTION> {
    fn schema_name() -> Cow<'static, str> {
        if IS_ACTION { "Action" } else { "Condition" }.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json::entry_schema(if IS_ACTION { List::Actions } else { List::Conditions }).try_into().unwrap_or_default()
    }
}

#[derive(Serialize)]
struct Added {
    ok: bool,
    trigger_index: usize,
    summary: Indexed<Summary>,
    #[serde(rename = "hinweis")]
    hint: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    times: Vec<String>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Added>> {
    call.edit(&request.map, request.expected_revision, |map| {
        let index = map.add_json(TriggerList::Triggers, &json!(request))?.start;
        if request.index.is_some_and(|given| given != index) {
            map.note("index was ignored: this tool appends, and sc_edit_triggers inserts.");
        }
        let record = &map.scenario().triggers()[index];
        Ok(Added {
            ok: true,
            trigger_index: index,
            summary: summary(&map.printer(TriggerList::Triggers), index, record),
            hint: "Kept in memory until sc_save_map.",
            times: times(record),
        })
    })
}

/// Each length of time in the trigger, on both of the game's clocks.
fn times(record: &TriggerRecord) -> Vec<String> {
    let mut times = Vec::new();
    for value in Trigger::<Action>::meaning_of(record).values() {
        let time = match value {
            Argument::GameSeconds(seconds @ 1..) => {
                format!(
                    "s={seconds} is game time: {:.1} real seconds at Fastest",
                    clock::real_time(seconds).as_secs_f64()
                )
            }
            Argument::Milliseconds(ms @ 1..) => {
                let game_seconds = f64::from(ms) / clock::real_time(1).as_millis() as f64;
                format!("{ms} ms is real time: {game_seconds:.1} game seconds at Fastest")
            }
            _ => continue,
        };
        if times.len() < MOST_TIMES && !times.contains(&time) {
            times.push(time);
        }
    }
    times
}
