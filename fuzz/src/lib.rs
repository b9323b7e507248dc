//! What the fuzz targets share: writing their seeds, and turning a few bytes into a whole scenario.

#![forbid(unsafe_code)]

pub mod triggers;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use star_edit_map::chk::{Player, Point, Rect, Scenario, Tileset, TriggerList, UnitType};
use star_edit_map::{Error, Map};
use star_edit_mpq::codec::{Methods, decompress};

/// Writes a target's first inputs to its corpus folder. libFuzzer reads that folder after a target's `init`.
pub fn seed(target: &str, inputs: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (index, input) in inputs.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), input).unwrap();
    }
}

/// A small map with a few of everything that a name can refer to.
pub static MAP: LazyLock<Map> = LazyLock::new(|| {
    let mut map = Map::blank(Tileset::JUNGLE, 64, 64).unwrap();
    map.edit(|editor| {
        editor.add_location("Base", Rect::new(200, 200, 500, 500))?;
        editor.add_location("Brücke", Rect::new(900, 900, 1100, 1000))?;
        editor.switch("Gate")?;
        editor.set_unit_name(UnitType::TERRAN_GHOST, "Scout \u{4}One")?;
        editor.place_unit(UnitType::TERRAN_MARINE, Player::PLAYER_1, Point { x: 300, y: 300 })?;
        editor.place_unit(UnitType::TERRAN_SCV, Player::PLAYER_1, Point { x: 340, y: 300 })?;
        editor.place_unit(UnitType::ZERG_ZERGLING, Player::PLAYER_2, Point { x: 1000, y: 950 })?;
        Ok::<_, Error>(())
    })
    .unwrap();
    map
});

/// The scenario of [`MAP`] with the records that `compact` stands for, as both its triggers and its briefing.
pub fn scenario_with_triggers(compact: &[u8]) -> Scenario<'static> {
    use star_edit_chk::IntoBytes;
    let mut scenario = MAP.scenario().clone();
    let records = triggers::expand(compact);
    for list in [TriggerList::Triggers, TriggerList::Briefing] {
        *scenario.section_mut(list.tag()) = records.as_bytes().to_vec();
    }
    scenario
}

/// Each section of [`MAP`] of at most `limit` bytes, with its header.
pub fn sections(limit: usize) -> Vec<Vec<u8>> {
    let scenario = Scenario::parse(MAP.scenario().to_bytes());
    let small = scenario.chunks().filter(|chunk| chunk.payload.len() <= limit);
    small.map(|chunk| [&chunk.tag.0[..], &(chunk.payload.len() as u32).to_le_bytes(), chunk.payload].concat()).collect()
}

/// Sectors of every codec, each starting with its mask.
pub fn sectors() -> impl Iterator<Item = Vec<u8>> {
    let rows = include_str!("../../crates/mpq/tests/it/stormlib_sectors.tsv").lines().skip(1);
    rows.filter_map(|row| row.rsplit('\t').next())
        .map(|hex| (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect())
}

/// Checks that what a stream gives under a low limit is the start of what it gives under a high one.
pub fn check_limit_only_cuts(methods: Methods, stream: &[u8]) {
    const LOW: usize = 64;
    if let Ok(whole) = decompress(methods, stream, 4096) {
        assert!(decompress(methods, stream, LOW).unwrap() == whole[..whole.len().min(LOW)]);
    }
}

/// The campaigns that the manual shows, each as one file.
pub fn campaigns() -> Vec<String> {
    let manual = star_edit_campaign::manual::page();
    let examples = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    examples.map(str::to_owned).chain([star_edit_campaign::manual::STARTER.to_owned()]).collect()
}
