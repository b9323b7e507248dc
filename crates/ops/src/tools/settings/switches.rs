//! The names of switches and death counters.

use star_edit_chk::SwitchId;
use star_edit_chk::text::{escape, unescape};
use star_edit_map::Map;
use star_edit_triggers::resolve;

use crate::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SwitchEntry {
    /// Such as Switch 3, or its present name
    switch: Name,
    name: String,
}

pub(crate) fn apply(edit: &mut Edit, entry: &SwitchEntry) -> Result<()> {
    let unknown = || format!("no switch is named {:?}; use Switch 1 to Switch 256, or a present name", &*entry.switch);
    let switch = resolve::switch(edit.scenario(), &entry.switch).at("switch")?.ok_or_else(unknown).at("switch")?;
    edit.set_switch_name(switch, &unescape(&entry.name)).at("name")
}

#[derive(Serialize)]
pub(crate) struct NamedSwitch {
    switch: String,
    name: String,
}

pub(crate) fn names(map: &Map) -> Vec<NamedSwitch> {
    let describe = |switch: SwitchId| {
        let name = map.scenario().switch_name(switch).filter(|name| *name != switch.to_string())?;
        Some(NamedSwitch { switch: switch.to_string(), name: escape(&name).into_owned() })
    };
    (0..SwitchId::COUNT as u32).map(SwitchId).filter_map(describe).collect()
}

#[derive(Serialize)]
pub(crate) struct Counter {
    name: String,
    unit: String,
}

pub(crate) fn counters(map: &Map) -> Vec<Counter> {
    map.counters().map(|(unit, name)| Counter { name: escape(&name).into_owned(), unit: unit.to_string() }).collect()
}
