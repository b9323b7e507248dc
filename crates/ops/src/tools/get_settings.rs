use star_edit_chk::text::escape;
use star_edit_map::Map;
use star_edit_triggers::resolve::{NameError, fold};

use super::settings::{availability, costs, players, switches, units};
use super::sounds;
use crate::prelude::*;

/// What each list may take of the overview.
const OVERVIEW_BYTES: usize = 1200;

type List = fn(&Map) -> Vec<Value>;

const LISTS: [(&str, List); 8] = [
    ("forces", players::forces),
    ("colors", players::colors),
    ("switch_names", switches::names),
    ("counters", switches::counters),
    ("units", units::customised),
    ("upgrades", costs::upgrades),
    ("techs", costs::techs),
    ("availability", availability::restrictions),
];

pub(super) fn tool() -> Tool {
    let description = "Shows a map's settings as sc_set_settings takes them. Units, upgrades, techs and availability \
                       list what differs from stock.";
    Tool::new("sc_get_settings", "Show settings", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    /// One list by its key, or sounds; paged
    list: Option<String>,
    /// One unit type's values, stock or not
    unit: Option<Name>,
    #[serde(flatten)]
    paging: Paging,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let map = call.open(&request.map)?;
    let mut result = json!({"map": map.name()});
    if let Some(unit) = &request.unit {
        let (unit, table) = (units::one_type(&map, unit).at("unit")?, map.scenario().unit_settings());
        result["units"] = json!([units::describe(&map, &table, unit)]);
        result["customised"] = table.is_customised(unit).into();
        return Ok(result);
    }
    if let Some(wanted) = &request.list {
        return one_list(&map, wanted, request.paging, result).at("list");
    }
    let scenario = map.scenario();
    result["title"] = escape(&scenario.title()).into();
    result["description"] = escape(&scenario.description()).into();
    result["version"] = scenario.version().0.into();
    result["target"] = map.target().to_string().into();
    let mut cut = Vec::new();
    for (key, list) in LISTS {
        let page = Paging::default().page_within(OVERVIEW_BYTES, list(&map), |entry| entry);
        cut.extend(
            page.position
                .next_offset
                .map(|shown| format!("{key} shows {shown} of {}; list: {key:?} has all.", page.position.total)),
        );
        result[key] = page.items.into();
    }
    result["explored_tiles"] = players::explored_tiles(&map);
    let (strings, sounds) = (scenario.strings(), map.sounds());
    result["text"] = json!({
        "table": strings.format().tag().to_string(),
        "bytes": strings.as_bytes().len(),
        "code_page": scenario.code_page().map(|page| page.to_string()),
    });
    result["sound_count"] = sounds.len().into();
    result["audio_bytes"] = sounds::total_bytes(&sounds).into();
    add_notes(&mut result, cut);
    Ok(result)
}

fn one_list(map: &Map, wanted: &str, paging: Paging, result: Value) -> Result<Value> {
    if fold(wanted) == "sounds" {
        return Ok(paging.page(map.sounds(), |sound| sounds::to_json(map, &sound)).into_result(result, "sounds"));
    }
    let keys = LISTS.iter().map(|(key, _)| *key).chain(["sounds"]).map(|key| (key, key));
    let found = LISTS.iter().find(|(key, _)| fold(key) == fold(wanted));
    let (key, list) = found.ok_or_else(|| Error::invalid(NameError::unknown("list", wanted, keys)))?;
    Ok(paging.page(list(map), |entry| entry).into_result(result, key))
}
