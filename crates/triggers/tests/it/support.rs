//! A small scenario with awkward names, and a host for it.

use std::convert::Infallible;

use star_edit_chk::{
    IntoBytes, Location, Rect, Scenario, StringFormat, StringId, SwitchId, SwitchNames, Tag, Tileset, TriggerList,
    TriggerRecord, UnitProperties, UnitStats, UnitType,
};
use star_edit_triggers::input::{Draft, Host};
use star_edit_triggers::table::Value;
use star_edit_triggers::trigedit;

/// String ids count from 1. All differ, so that equal text means an equal id.
pub(crate) const STRINGS: [&str; 27] = [
    "Anywhere",
    "Base",
    "Pass",
    "Twin",
    "7",
    "Brücke \"Nord\"",
    "No Location",
    "#9",
    "gate open",
    "Switch 1",
    "Allies",
    "\x06Kings",
    "Tank",
    "Commander Vale",
    "\x01\x33 and \x13centred\r\n\ttab",
    "literal <04> <3C> \\x04 \\n",
    "// not a comment /* nor this */ ; }",
    "안녕 \u{9b}31m \u{2028} \x7f",
    "it's",
    "Hello",
    "a.wav",
    "staredit\\wav\\x01a.wav",
    "No String",
    "0",
    " padded ",
    "ends in \\",
    "it's \"both\" \u{a0}\u{200b}",
];

pub(crate) fn id(text: &str) -> StringId {
    StringId(STRINGS.iter().position(|&known| known == text).unwrap() as u32 + 1)
}

/// Locations 1 and 2 are twins, 3 is Base, 4 is Pass, and 9 has no name.
pub(crate) fn scenario() -> Scenario<'static> {
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
    *scenario.section_mut(Tag::STR) = StringFormat::Narrow.build(&STRINGS.map(str::as_bytes)).unwrap();
    let mut locations = [Location::default(); 255];
    let names = ["Twin", "Twin", "Base", "Pass", "7", "Brücke \"Nord\"", "No Location", "\x06Kings", ""];
    for (slot, name) in names.into_iter().enumerate().chain([(63, "Anywhere")]) {
        locations[slot].set_bounds(Rect::new(0, 0, 64, 64));
        locations[slot].name.set(if name.is_empty() { 0 } else { id(name).0 as u16 });
    }
    *scenario.section_mut(Tag::MRGN) = locations.as_bytes().to_vec();
    let mut switches = SwitchNames::default();
    for (slot, name) in [(1, "gate open"), (2, "Switch 1"), (3, "Twin"), (4, "Twin"), (5, "7"), (6, "\x06Kings")] {
        switches.names[slot].set(id(name).0);
    }
    scenario.set(&switches);
    let force_names = ["Allies", "\x06Kings", "Twin", "Twin"].map(|name| id(name).0 as u16);
    scenario.section_mut(Tag::FORC)[8..16].copy_from_slice(force_names.map(u16::to_le_bytes).as_flattened());
    let mut units = scenario.unit_settings();
    for (unit, name) in [(UnitType::TERRAN_GOLIATH, "Tank"), (UnitType::TERRAN_GHOST, "Commander Vale")] {
        units.set_stats(unit, UnitStats { name: id(name).0 as u16, ..units.stats(unit) });
    }
    scenario.set(&units);
    scenario
}

/// Finds the strings of [`scenario`], and keeps what it is asked for in lists. Only `a.wav` has a length.
#[derive(Debug, Default)]
pub(crate) struct Notebook {
    pub(crate) texts: Vec<String>,
    pub(crate) names: Vec<String>,
    pub(crate) properties: Vec<UnitProperties>,
    pub(crate) reserved: Vec<Value>,
}

pub(crate) const SOUND_MS: u32 = 1234;

impl Host for Notebook {
    type Error = Infallible;

    fn text(&mut self, text: &str) -> Result<StringId, Infallible> {
        self.texts.push(text.into());
        Ok(if STRINGS.contains(&text) { id(text) } else { StringId(1000) })
    }

    fn switch(&mut self, name: &str) -> Result<SwitchId, Infallible> {
        self.names.push(name.into());
        Ok(SwitchId(100))
    }

    fn counter(&mut self, name: &str) -> Result<UnitType, Infallible> {
        self.names.push(name.into());
        Ok(UnitType(179))
    }

    fn property_slot(&mut self, properties: UnitProperties) -> Result<u32, Infallible> {
        self.properties.push(properties);
        Ok(60)
    }

    fn sound_ms(&mut self, path: &str) -> Option<u32> {
        (path == "a.wav").then_some(SOUND_MS)
    }

    fn reserve(&mut self, used: Value) {
        self.reserved.push(used);
    }
}

pub(crate) fn link(draft: Draft) -> Vec<TriggerRecord> {
    draft.link(&mut Notebook::default()).unwrap()
}

#[track_caller]
pub(crate) fn from_text(scenario: &Scenario<'_>, list: TriggerList, text: &str) -> Vec<TriggerRecord> {
    let document = trigedit::read(scenario, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    link(if list == TriggerList::Briefing { document.briefing } else { document.triggers })
}

#[cfg(feature = "serde")]
#[track_caller]
pub(crate) fn from_json(scenario: &Scenario<'_>, list: TriggerList, value: &serde_json::Value) -> TriggerRecord {
    link(star_edit_triggers::json::read(scenario, list, value).unwrap_or_else(|error| panic!("{error}\n{value}")))[0]
}

/// A trigger or briefing record with this entry first in its list.
#[cfg(feature = "serde")]
pub(crate) fn holding(
    list: star_edit_triggers::table::List,
    entry: &serde_json::Value,
) -> (TriggerList, serde_json::Value) {
    use serde_json::json;
    use star_edit_triggers::table::List;
    match list {
        List::Conditions => (TriggerList::Triggers, json!({"players": [0], "conditions": [entry], "actions": []})),
        List::Actions => {
            (TriggerList::Triggers, json!({"players": [0], "conditions": [], "actions": [entry], "preserve": false}))
        }
        List::BriefingActions => (TriggerList::Briefing, json!({"players": [0], "actions": [entry]})),
    }
}
