//! Calls as clients and people really make them.

use serde_json::{Value, json};
use star_edit_ops::{Config, tools};

use crate::model::calls::good_calls;
use crate::support::{Session, blank_map};

/// Adds `""` or `[]` for each text or list that the schema has and the value lacks, as some clients do.
fn fill_every_key(value: &mut Value, schema: &Value) {
    if let Some(items) = value.as_array_mut() {
        return items.iter_mut().for_each(|item| fill_every_key(item, &schema["items"]));
    }
    let (Some(fields), Some(known)) = (value.as_object_mut(), schema["properties"].as_object()) else { return };
    // Conditions, actions and script steps have readers of their own.
    for (key, field) in
        known.iter().filter(|(key, _)| !["conditions", "actions", "script", "triggers"].contains(&&***key))
    {
        match (fields.get_mut(key), field["type"].as_str()) {
            (Some(given), _) => fill_every_key(given, field),
            (None, Some("string")) if key != "map" => drop(fields.insert(key.clone(), json!(""))),
            (None, Some("array")) => drop(fields.insert(key.clone(), json!([]))),
            _ => {}
        }
    }
}

#[test]
fn every_tool_takes_empty_values_for_the_keys_that_a_call_does_not_use() {
    let plain = Session::blank();
    let filled = Session::blank();
    for session in [&plain, &filled] {
        session.write("radio.wav", crate::sounds::wav());
    }
    for (name, mut arguments) in good_calls() {
        plain.ok(name, arguments.clone());
        let tool = tools().iter().find(|tool| tool.name() == name).unwrap();
        fill_every_key(&mut arguments, &json!(tool.input_schema()));
        filled.ok(name, arguments.clone());
        assert!(plain.bytes() == filled.bytes(), "{name} {arguments} did something else");
    }
}

#[test]
fn an_empty_title_clears_it_only_where_it_is_meant() {
    let session = Session::blank();
    session.ok("sc_set_settings", json!({"title": "", "target": "", "description": "Kept apart"}));
    assert_eq!(session.map().scenario().title(), "Untitled Scenario");
    let cleared = session.ok("sc_set_settings", json!({"title": "", "forces": []}));
    assert_eq!(session.map().scenario().title(), "");
    assert!(cleared["notes"].to_string().contains("cleared"));
}

#[test]
fn a_trigger_is_spelled_alike_in_both_tools() {
    let session = Session::blank();
    let trigger = |actions| json!({"players": ["P1"], "preserve": "no", "conditions": [], "actions": actions});
    let proper =
        json!([{"type": "create_unit", "player": "P2", "unit": "Marine", "amount": 3, "location": "Anywhere"}]);
    let loose = json!([{"type": "create_unit", "owner": "P2", "Unit": "Marine", "count": "3.0", "at": "Anywhere"}]);
    session.ok("sc_add_trigger", trigger(proper));
    session.ok("sc_edit_triggers", json!({"edits": [{"op": "insert", "triggers": trigger(loose)}]}));
    let map = session.map();
    assert!(map.scenario().triggers()[0] == map.scenario().triggers()[1]);
}

#[test]
fn the_locations_are_listed_once_however_often_one_is_missing() {
    let session = Session::blank();
    session.ok("sc_create_location", json!({"name": "Landing", "place": "P1"}));
    let actions = vec![json!({"type": "center_view", "location": "Quay"}); 30];
    let refusal = session.refused("sc_add_trigger", json!({"players": ["P1"], "conditions": [], "actions": actions}));
    assert_eq!(refusal.matches("Quay").count(), 30);
    assert_eq!(refusal.matches("Landing").count(), 1, "{refusal}");
}

#[test]
fn a_location_is_created_in_the_slot_that_is_asked_for() {
    let session = Session::blank();
    let create = json!({"edits": {"op": "create", "name": "#65", "new_name": "R0", "place": "P1"}});
    let created = session.ok("sc_edit_locations", create.clone());
    assert_eq!((&created["locations"][0]["index"], &created["locations"][0]["name"]), (&json!(65), &json!("R0")));
    assert!(session.refused("sc_edit_locations", create).contains("a free one from 1 to 255"));
}

#[test]
fn a_name_that_is_changed_on_saving_is_pointed_out() {
    let session = Session::blank();
    let saved = session.ok("sc_save_map", json!({"output_name": "english/mission01.scx"}));
    assert!(saved["notes"].to_string().contains("was dropped"), "{saved}");
    let refusal = session.refused("sc_save_map", json!({"output_name": "german/mission01.scx"}));
    assert!(refusal.contains("would be dropped") && !refusal.contains("overwrite"), "{refusal}");
    let saved = session.ok("sc_save_map", json!({"output_name": "x.zip"}));
    assert!(saved["notes"].to_string().contains("x.zip.scx"), "{saved}");
    assert_eq!(session.ok("sc_save_map", json!({"output_name": "plain"})).get("notes"), None);
}

#[test]
fn a_decomposed_file_name_is_found_as_it_is_typed() {
    let session = Session::empty();
    session.write("\u{1110}\u{116e}\u{1112}\u{1169}\u{11ab}.scx", blank_map(64, 64));
    session.ok("sc_set_settings", json!({"map": "투혼.scx", "title": "Spirit"}));
    session.ok("sc_save_map", json!({"map": "투혼.scx", "output_name": "투혼.scx", "overwrite": true}));
    assert_eq!(session.ok("sc_list_maps", json!({}))["count"], 1);
    assert_eq!(session.restart().ok("sc_get_settings", json!({"map": "투혼.scx"}))["title"], "Spirit");
}

#[test]
fn a_missing_maps_folder_is_named_as_such() {
    let session = Session::empty().restart_with(|_| Config::new("%USERPROFILE%/Maps"));
    let notes = session.ok("sc_list_maps", json!({}))["notes"].to_string();
    assert!(notes.contains("does not exist") && notes.contains("not expanded"), "{notes}");
}

#[test]
fn an_escape_in_a_path_is_pointed_out() {
    let refusal = Session::blank().refused("sc_describe_map", json!({"map": "maps\terrain.scx"}));
    assert!(refusal.contains("backslash"), "{refusal}");
}

#[test]
fn a_code_page_can_be_chosen_and_guessed_again() {
    let session = Session::blank();
    session.ok("sc_set_settings", json!({"target": "classic", "title": "Рубеж обороны"}));
    session.ok("sc_set_settings", json!({"code_page": "cp1252"}));
    assert_eq!(session.map().scenario().title(), "Ðóáåæ îáîðîíû");
    session.ok("sc_set_settings", json!({"code_page": "auto"}));
    assert_eq!(session.map().scenario().title(), "Рубеж обороны");
    assert!(session.refused("sc_set_settings", json!({"code_page": "klingon"})).starts_with("code_page: "));
}

#[test]
fn triggers_are_listed_for_an_editor() {
    let session = Session::blank();
    let actions = json!([{"type": "display_text", "text": "<03>Go"}]);
    session.ok("sc_add_trigger", json!({"players": ["P1"], "conditions": [], "actions": actions}));
    for (editor, spelling) in [("Chkdraft", r"\x03Go"), ("scmdraft", r"\x003Go")] {
        let listed = session.ok("sc_list_triggers", json!({"editor": editor}));
        assert!(listed["text"].as_str().unwrap().contains(spelling), "{listed}");
    }
}

#[test]
fn an_upgrade_goes_by_its_name_in_the_game() {
    Session::blank().ok("sc_set_settings", json!({"upgrades": [{"upgrade": "Charon Boosters", "gas": 1}]}));
}
