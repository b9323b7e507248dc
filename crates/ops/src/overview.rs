//! What a map is, at a glance and fast enough to index a collection.

use std::path::Path;

use serde_json::{Value, json};
use star_edit_chk::{Player, SlotType, text};
use star_edit_map::Map;

use crate::{Result, read_file};

/// The title, size and counts of the map at `path`, under the keys that `sc_describe_map` uses for them.
///
/// Unlike that tool it looks at neither terrain nor sounds, and keeps nothing open.
///
/// # Errors
/// If the file cannot be read, or is no map.
pub fn overview(path: &Path) -> Result<Value> {
    let map = Map::open(read_file(path)?)?;
    let scenario = map.scenario();
    let (width, height) = scenario.dimensions();
    let slots = |kinds: [SlotType; 2]| (0..8).filter(|&slot| kinds.contains(&scenario.slot_type(Player(slot)))).count();
    Ok(json!({
        "title": text::escape(&scenario.title()),
        "description": text::escape(&scenario.description()),
        "version": scenario.version().0,
        "tileset": scenario.tileset().to_string(),
        "size": {"width": width, "height": height},
        "human_count": slots([SlotType::HUMAN, SlotType::HUMAN_OCCUPIED]),
        "computer_count": slots([SlotType::COMPUTER, SlotType::COMPUTER_GAME]),
        "start_count": scenario.start_locations().count(),
        "trigger_count": scenario.triggers().len(),
        "briefing_count": scenario.briefings().len(),
        "unit_count": scenario.units().len(),
        "location_count": scenario.locations().count(),
        "protection": map.protection(),
        "read_only": map.read_only(),
    }))
}
