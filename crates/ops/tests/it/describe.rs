use serde_json::json;
use star_edit_chk::{IntoBytes, StringFormat, Tag, TriggerRecord};

use crate::support::{Session, keys};

#[test]
fn the_old_keys_come_first_with_their_mixed_spellings() {
    let session = Session::blank();
    let setup = json!({"players": [], "force_names": [{"force": "FORCE_1", "name": "<04>Allianz"}]});
    session.ok("sc_set_player_setup", setup);
    let told = session.ok("sc_describe_map", json!({}));
    let old =
        ["map", "tileset", "size", "players", "forces", "locations", "trigger_count", "triggers", "pending_wav_embeds"];
    assert_eq!(keys(&told)[..9], old);
    let human = json!({"player": "PLAYER_1", "type": "Human (Open Slot)", "race": "Terran", "force": "Force 1"});
    assert_eq!((&told["players"][0], told["players"].as_array().unwrap().len()), (&human, 8));
    assert_eq!(told["forces"][0], json!({"force": "FORCE_1", "name": "<04>Allianz"}));
    assert_eq!(told["locations"], json!([{"name": "Anywhere", "index": 64, "box": [0, 0, 2048, 2048]}]));
    assert_eq!(told["starts"][1], json!({"player": "PLAYER_2", "x": 1728, "y": 1712}));
    let new =
        ["title", "version", "briefing_count", "unit_count", "location_count", "sounds", "protection", "read_only"];
    assert_eq!(json!(new.map(|key| &told[key])), json!(["Untitled Scenario", 205, 0, 2, 1, [], [], null]));
}

#[test]
fn a_thousand_triggers_give_a_small_result_that_says_what_is_missing() {
    let mut record = TriggerRecord::default();
    (record.conditions[0].id, record.actions[0].id, record.owners[0]) = (22, 1, 1);
    let session = Session::with_scenario(|scenario| *scenario.section_mut(Tag::TRIG) = record.as_bytes().repeat(1000));
    let told = session.ok("sc_describe_map", json!({}));
    assert!(format!("{told:#}").len() < 10_000);
    assert_eq!(
        told["triggers"][0],
        json!({"index": 0, "players": ["Player 1"], "conditions": ["Always"], "actions": ["Victory"]})
    );
    assert!(told["notes"][0].as_str().unwrap().contains("of 1000 triggers are shown; sc_list_triggers"));
}

#[test]
fn legacy_text_and_odd_sections_open_and_save_unchanged() {
    let mut scenario = star_edit_chk::Scenario::blank(Default::default(), 64, 64).unwrap();
    *scenario.section_mut(Tag::STR) = StringFormat::Narrow.build(&[b"Die Br\xFCcke"]).unwrap();
    scenario.remove_section(Tag::SIDE);
    let file =
        [b"DIM \x04\0\0\0\0\0\0\0junk\0\0\0\0", &*scenario.to_bytes(), b"STR \x01\0\0\0xISOM\xFF\xFF\0\0"].concat();
    let session = Session::with_file(&file);
    let told = session.ok("sc_describe_map", json!({}));
    assert_eq!(
        json!([told["title"], told["size"]["width"], told["players"][0]["race"]]),
        json!(["Die Brücke", 64, "?"])
    );
    assert!(told["protection"].as_array().unwrap().contains(&json!("repeated DIM section")));
    assert_eq!(session.saved().scenario().source(), file);
}
