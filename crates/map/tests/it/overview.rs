//! A map's triggers at a glance.

use star_edit_map::Map;
use star_edit_map::chk::{Rect, Tileset};

fn map_with(triggers: &str) -> Map {
    let mut map = Map::blank(Tileset::JUNGLE, 64, 64).unwrap();
    map.edit(|editor| {
        editor.add_location("Gate", Rect::new(0, 0, 64, 64))?;
        editor.add_location("Cursor", Rect::new(64, 64, 128, 128))?;
        editor.add_trigedit(triggers)
    })
    .unwrap();
    map
}

fn wave(number: usize) -> String {
    format!(
        r#"Trigger("Player 2"){{ Conditions: Deaths("Player 2", "Cave", Exactly, {number}); Switch("Switch{}", set);
        Actions: Comment("<04>Wave \"{number}\""); Create Unit("Player 2", "Zerg Zergling", 6, "Gate");
        Set Deaths("Player 2", "Cave", Add, 1); }}"#,
        number % 250 + 2
    )
}

const STORY: &str = r#"
    Trigger("Player 1"){ Conditions: Always(); Actions: Set Mission Objectives("Hold the gate.\r\nThen leave."); }
    Trigger("Player 1"){ Conditions: Bring("Player 1", "Men", "Gate", At least, 1);
        Actions: Set Switch("Switch1", set); Move Location("Player 1", "Men", "Gate", "Cursor"); Preserve Trigger(); }
    Trigger("Player 1"){ Conditions: Never(); Actions: Set Switch("Switch1", set); }
    Trigger("Player 1"){ Conditions: Switch("Switch1", set); Actions: Set Next Scenario("two.scx"); Victory(); }
    Trigger("Force 1"){ Conditions: Command("Player 1", "Men", At most, 0); Actions: Defeat(); }"#;

#[test]
fn a_small_map_is_told_whole() {
    let map = map_with(&(STORY.to_owned() + &wave(0) + &wave(1) + &wave(2)));
    assert_eq!(map.trigger_overview(0..8, 8192), include_str!("overview.txt").replace("\r\n", "\n"));
}

#[test]
fn a_large_map_keeps_its_endings_and_every_section_within_any_limit() {
    let map = map_with(&((0..400).map(wave).collect::<String>() + STORY));
    let page = map.trigger_overview(0..405, 2000);
    for part in [
        "403 (P1): Victory",
        "404 (Force 1): Defeat",
        "0-399 (P2)",
        "deaths of Cave",
        "Gate:",
        "more lines of switches",
    ] {
        assert!(page.contains(part), "{part}\n{page}");
    }
    for limit in [0, 100, 700, 2000, 8192] {
        let as_json = serde_json::to_string(&map.trigger_overview(0..999, limit)).unwrap();
        assert!(as_json.len() - 2 <= limit, "{limit}: {as_json}");
    }
}
