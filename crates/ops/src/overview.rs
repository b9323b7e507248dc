//! What a map is, at a glance and fast enough to index a collection.

use std::fs::File;
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use star_edit_chk::{Player, SlotType, text};
use star_edit_map::Map;
use star_edit_map::limits::MAX_SCENARIO_BYTES;
use star_edit_mpq::{Reader, SCENARIO};

use crate::results::Size;
use crate::{MAX_FILE_BYTES, Result, read_file};

/// The title, size and counts of a map, under the keys that `sc_describe_map` uses for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// Its title, with control codes spelled as `<04>`.
    pub title: String,
    /// Its description, spelled likewise.
    pub description: String,
    /// The number of its format, such as 205 for Brood War.
    pub version: u16,
    /// The name of its tileset.
    pub tileset: String,
    /// Its size.
    pub size: Size,
    /// The slots for humans.
    pub human_count: usize,
    /// The slots for computers.
    pub computer_count: usize,
    /// The start locations.
    pub start_count: usize,
    /// The triggers.
    pub trigger_count: usize,
    /// The briefing's records.
    pub briefing_count: usize,
    /// The placed units.
    pub unit_count: usize,
    /// The locations.
    pub location_count: usize,
    /// The tricks by which the file is protected.
    pub protection: Vec<String>,
    /// Why it cannot be edited, if it cannot.
    pub read_only: Option<&'static str>,
}

impl Overview {
    /// Reads the map at `path`. Unlike `sc_describe_map` it looks at neither terrain nor sounds, and keeps nothing open.
    ///
    /// # Errors
    /// If the file cannot be read, or is no map.
    pub fn read(path: &Path) -> Result<Self> {
        // Whatever goes wrong on the short way goes wrong again on the long one, which words the error.
        let (map, mut protection) = match scenario_alone(path) {
            Some(found) => found,
            None => (Map::open(read_file(path)?)?, Vec::new()),
        };
        protection.extend(map.protection());
        let scenario = map.scenario();
        let slots =
            |kinds: [SlotType; 2]| Player::slots().filter(|&slot| kinds.contains(&scenario.slot_type(slot))).count();
        Ok(Self {
            title: text::escape(&scenario.title()).into_owned(),
            description: text::escape(&scenario.description()).into_owned(),
            version: scenario.version().0,
            tileset: scenario.tileset().to_string(),
            size: Size::of(scenario),
            human_count: slots([SlotType::HUMAN, SlotType::HUMAN_OCCUPIED]),
            computer_count: slots([SlotType::COMPUTER, SlotType::COMPUTER_GAME]),
            start_count: scenario.start_locations().count(),
            trigger_count: scenario.triggers().len(),
            briefing_count: scenario.briefings().len(),
            unit_count: scenario.units().len(),
            location_count: scenario.locations().count(),
            protection,
            read_only: map.read_only(),
        })
    }
}

/// The scenario of an archive and the archive's signs of protection, without reading its sounds.
fn scenario_alone(path: &Path) -> Option<(Map, Vec<String>)> {
    let is_plain_file = std::fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64);
    if !is_plain_file {
        return None;
    }
    let mut archive = Reader::open(File::open(path).ok()?).ok()?;
    let map = Map::open(archive.read(SCENARIO, MAX_SCENARIO_BYTES).ok()?).ok()?;
    Some((map, archive.protection().ok()?.iter().map(ToString::to_string).collect()))
}

/// [`Overview::read`] as JSON.
///
/// # Errors
/// The same.
pub fn overview(path: &Path) -> Result<Value> {
    Ok(json!(Overview::read(path)?))
}
