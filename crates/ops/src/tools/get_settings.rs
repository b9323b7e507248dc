use std::collections::BTreeMap;

use star_edit_chk::dialect::same_name;
use star_edit_chk::text::escape;
use star_edit_map::Map;
use star_edit_triggers::resolve::NameError;

use super::settings::{availability, costs, players, switches, units};
use super::shown::{Keyed, ListedSound, audio_bytes};
use crate::paging::{PAGE_BYTES, Page};
use crate::prelude::*;

/// What each list may take of the overview.
const OVERVIEW_BYTES: usize = 1200;

/// Makes a page of one list, of at most so many bytes.
type Lister = fn(&Map, Paging, usize) -> Page<Row>;

/// The lists by their keys. The overview shows all but the sounds, which it counts.
const LISTS: [(&str, Lister); 9] = [
    ("forces", |map, paging, bytes| paging.page_within(bytes, players::forces(map), Row::Force)),
    ("colors", |map, paging, bytes| paging.page_within(bytes, players::colors(map), Row::Color)),
    ("switch_names", |map, paging, bytes| paging.page_within(bytes, switches::names(map), Row::Switch)),
    ("counters", |map, paging, bytes| paging.page_within(bytes, switches::counters(map), Row::Counter)),
    ("units", |map, paging, bytes| paging.page_within(bytes, units::customised(map), Row::Unit)),
    ("upgrades", |map, paging, bytes| paging.page_within(bytes, costs::upgrades(map), Row::Upgrade)),
    ("techs", |map, paging, bytes| paging.page_within(bytes, costs::techs(map), Row::Tech)),
    ("availability", |map, paging, bytes| paging.page_within(bytes, availability::restrictions(map), Row::Restriction)),
    (SOUNDS, |map, paging, bytes| {
        paging.page_within(bytes, map.sounds(), |sound| Row::Sound(ListedSound::of(map, &sound)))
    }),
];
const SOUNDS: &str = "sounds";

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

#[derive(Serialize)]
#[serde(untagged)]
enum Row {
    Force(players::ForceRow),
    Color(players::ColorRow),
    Switch(switches::NamedSwitch),
    Counter(switches::Counter),
    Unit(units::UnitRow),
    Upgrade(costs::UpgradeRow),
    Tech(costs::TechRow),
    Restriction(availability::Restriction),
    Sound(ListedSound),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Settings {
    OneUnit {
        map: String,
        units: [units::UnitRow; 1],
        customised: bool,
    },
    OneList {
        map: String,
        #[serde(flatten)]
        list: Keyed<Vec<Row>>,
        #[serde(flatten)]
        position: PagePosition,
    },
    Overview {
        map: String,
        title: String,
        description: String,
        version: u16,
        target: String,
        #[serde(flatten)]
        lists: Keyed<Vec<Row>>,
        explored_tiles: BTreeMap<&'static str, usize>,
        text: TextStorage,
        sound_count: usize,
        audio_bytes: usize,
    },
}

#[derive(Serialize)]
struct TextStorage {
    table: String,
    bytes: usize,
    code_page: Option<String>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Settings>> {
    let map = call.open(&request.map)?;
    let name = map.name().to_owned();
    if let Some(unit) = &request.unit {
        let unit = units::one_type(&map, unit).at("unit")?;
        let table = map.scenario().unit_settings();
        let units = [units::describe(&map, &table, unit)];
        return Ok(Reply::new(Settings::OneUnit { map: name, units, customised: table.is_customised(unit) }));
    }
    let Some(wanted) = &request.list else { return Ok(overview(&map)) };
    let Some((key, lister)) = LISTS.into_iter().find(|(key, _)| same_name(key, wanted)) else {
        return Err(NameError::unknown("list", wanted, LISTS.map(|(key, _)| (key, key)))).at("list");
    };
    let page = lister(&map, request.paging, request.paging.budget(PAGE_BYTES));
    Ok(Reply::new(Settings::OneList { map: name, list: Keyed(vec![(key, page.items)]), position: page.position }))
}

fn overview(map: &OpenMap) -> Reply<Settings> {
    let mut lists = Vec::new();
    let mut notes = Vec::new();
    for (key, lister) in LISTS.into_iter().filter(|(key, _)| *key != SOUNDS) {
        let page = lister(map, Paging::default(), OVERVIEW_BYTES);
        if let Some(shown) = page.position.next_offset {
            notes.push(format!("{key} shows {shown} of {}; list: {key:?} has all.", page.position.total));
        }
        lists.push((key, page.items));
    }
    let scenario = map.scenario();
    let strings = scenario.strings();
    let sounds = map.sounds();
    let mut reply = Reply::new(Settings::Overview {
        map: map.name().to_owned(),
        title: escape(&scenario.title()).into_owned(),
        description: escape(&scenario.description()).into_owned(),
        version: scenario.version().0,
        target: map.target().to_string(),
        lists: Keyed(lists),
        explored_tiles: players::explored_tiles(map),
        text: TextStorage {
            table: strings.format().tag().to_string(),
            bytes: strings.as_bytes().len(),
            code_page: scenario.code_page().map(|page| page.to_string()),
        },
        sound_count: sounds.len(),
        audio_bytes: audio_bytes(&sounds),
    });
    reply.add_notes(notes);
    reply
}
