//! Creating, listing, changing and removing locations.

use serde_json::{Value, json};
use star_edit_chk::{LocationId, Tag, Version};

use crate::support::{Session, blank_map, keys};
use crate::terrain::riverland;

fn create(session: &Session, name: &str) -> Value {
    session.ok("sc_create_location", json!({"name": name, "center_x": 500, "center_y": 500}))
}

fn listed(session: &Session) -> Vec<Value> {
    session.ok("sc_list_locations", json!({}))["locations"].as_array().unwrap().clone()
}

fn ping(session: &Session, location: Value) -> Value {
    let actions = json!([{"type": "minimap_ping", "location": location}]);
    session.ok("sc_add_trigger", json!({"players": ["PLAYER_1"], "conditions": [], "actions": actions}))
}

fn edit(session: &Session, edits: Value) -> Value {
    session.ok("sc_edit_locations", json!({"edits": edits}))
}

/// Slots 1 and 2 are both called Anywhere, as slot 64 is, and slot 3 has no name.
fn with_odd_names() -> Session {
    Session::with_scenario(|scenario| {
        let table = scenario.section_mut(Tag::MRGN);
        (0..3).for_each(|slot| table.copy_within(63 * 20..64 * 20, slot * 20));
        table[2 * 20 + 16] = 0;
    })
}

#[test]
fn boxes_are_worked_out_as_clients_expect() {
    let session = Session::blank();
    for (index, (x, y, size, expected)) in (1..).zip([
        (1024, 1024, [Value::Null, Value::Null], [976, 976, 1072, 1072]),
        (0, 0, [Value::Null, Value::Null], [0, 0, 48, 48]),
        (500, 500, [json!(33), json!(1)], [484, 499, 516, 501]),
        (500, 500, [json!(-64), json!("0")], [499, 499, 501, 501]),
    ]) {
        let arguments =
            json!({"name": format!("L{index}"), "center_x": x, "center_y": y, "width": size[0], "height": size[1]});
        let result = session.ok("sc_create_location", arguments);
        assert_eq!(keys(&result)[..5], ["ok", "name", "index", "box", "hinweis"]);
        assert_eq!((&result["index"], &result["box"]), (&json!(index), &json!(expected)));
    }
    assert_eq!(session.saved().scenario().location(LocationId(3)).unwrap().excluded.get(), 0);
}

#[test]
fn new_locations_are_listed_after_those_of_the_file() {
    let session = Session::blank();
    create(&session, "anywhere");
    assert_eq!(keys(&session.ok("sc_list_locations", json!({})))[..2], ["map", "locations"]);
    let expected = json!([{"name": "Anywhere", "index": 64, "box": [0, 0, 2048, 2048]}, {"name": "anywhere", "index": 1, "box": [452, 452, 548, 548]}]);
    assert_eq!(json!(listed(&session)), expected);
    assert_eq!(session.ok("sc_list_locations", json!({"limit": 1}))["next_offset"], 1);
}

#[test]
fn a_box_off_the_map_is_refused_and_one_over_the_edge_is_cut() {
    let session = Session::with_file(&blank_map(256, 256));
    for at in [9000, -500, i32::MAX, i32::MIN] {
        let error = session.refused("sc_create_location", json!({"name": "A", "center_x": at, "center_y": at}));
        assert!(error.contains("outside the map, where x runs from 0 to 8192"), "{error}");
    }
    let result = session.ok("sc_create_location", json!({"name": "A", "center_x": 8190, "center_y": 8190}));
    assert_eq!(result["box"], json!([8142, 8142, 8192, 8192]));
    assert!(result["notes"][0].as_str().unwrap().contains("was cut"));
}

#[test]
fn a_name_must_be_new_and_not_empty() {
    let session = Session::blank();
    create(&session, "A");
    for (name, message) in [("", "not empty"), (" ", "not empty"), ("A", "exists already"), ("a\0b", "NUL")] {
        assert!(session.refused("sc_create_location", json!({"name": name, "place": "P1"})).contains(message));
        assert!(session.refused("sc_rename_location", json!({"old_name": "A", "new_name": name})).contains(message));
    }
    assert!(session.refused("sc_rename_location", json!({"old_name": "Q", "new_name": "B"})).contains("Anywhere"));
}

#[test]
fn any_name_saves_and_reads_back() {
    let (session, names) = (Session::blank(), ["Brücke", "기지", "<04>Exit", "Weiter"]);
    names.iter().for_each(|name| assert_eq!(create(&session, name)["name"], *name));
    session.saved();
    let saved = session.ok("sc_list_locations", json!({"map": "saved.scx"}));
    assert_eq!((0..4).map(|slot| saved["locations"][slot]["name"].as_str().unwrap()).collect::<Vec<_>>(), names);
}

#[test]
fn triggers_follow_a_renamed_location() {
    let session = Session::blank();
    create(&session, "A");
    ping(&session, json!("A"));
    let result = session.ok("sc_rename_location", json!({"old_name": "A", "new_name": "B"}));
    assert_eq!(keys(&result)[..3], ["ok", "name", "index"]);
    assert_eq!((&result["name"], &result["index"]), (&json!("B"), &json!(1)));
    session.saved();
    assert_eq!(
        session.ok("sc_list_triggers", json!({"map": "saved.scx"}))["triggers"][0]["actions"][0],
        "MinimapPing loc='B'"
    );
    assert_eq!(session.ok("sc_rename_location", json!({"old_name": "Anywhere", "new_name": "All"}))["index"], 64);
}

#[test]
fn a_shared_name_is_ambiguous_and_a_slot_settles_it() {
    let session = with_odd_names();
    for (tool, arguments) in [
        ("sc_rename_location", json!({"old_name": "Anywhere", "new_name": "B"})),
        ("sc_probe_terrain", json!({"places": ["near Anywhere"]})),
        (
            "sc_add_trigger",
            json!({"players": ["P1"], "conditions": [], "actions": [{"type": "center_view", "location": "Anywhere"}]}),
        ),
    ] {
        let error = session.refused(tool, arguments);
        assert!(error.contains("#1") && error.contains("#64"), "{error}");
    }
    assert_eq!(session.ok("sc_rename_location", json!({"old_name": "#2", "new_name": "B"}))["index"], 2);
}

#[test]
fn an_unnamed_location_answers_to_its_listed_name_and_its_slot() {
    let session = with_odd_names();
    assert_eq!(listed(&session)[2]["name"], "(unbenannt #3)");
    for name in [json!("(unbenannt #3)"), json!("#3"), json!("3"), json!(3)] {
        assert_eq!(ping(&session, name)["summary"]["actions"][0], "MinimapPing loc='#3'");
    }
    session.ok("sc_rename_location", json!({"old_name": 1, "new_name": "3"}));
    assert_eq!(
        session.ok("sc_rename_location", json!({"old_name": 3, "new_name": "C"}))["index"],
        3,
        "a number is a slot"
    );
}

#[test]
fn every_slot_but_that_of_anywhere_is_used_and_a_full_table_says_so() {
    let original = Session::with_scenario(|scenario| {
        *scenario.section_mut(Tag::VER) = 59u16.to_le_bytes().to_vec();
        scenario.section_mut(Tag::MRGN).truncate(64 * 20);
    });
    for (session, slots, version) in [(Session::blank(), 255, Version::BROOD_WAR), (original, 64, Version::ORIGINAL)] {
        edit(
            &session,
            (1..slots).map(|slot| json!({"op": "create", "name": format!("L{slot}"), "place": "P1"})).collect(),
        );
        let indices: Vec<u64> = listed(&session)[1..].iter().map(|entry| entry["index"].as_u64().unwrap()).collect();
        assert_eq!(indices, (1..=slots).filter(|&slot| slot != 64).collect::<Vec<_>>());
        let error = session.refused("sc_create_location", json!({"name": "One more", "place": "P1"}));
        assert!(error.contains(&format!("all {slots} location slots are in use")), "{error}");
        let saved = session.saved();
        assert_eq!((saved.scenario().version(), saved.scenario().location_slots().len() as u64), (version, slots));
    }
}

#[test]
fn a_batch_runs_in_order_and_keeps_what_it_is_not_given() {
    let session = Session::blank();
    let result = edit(
        &session,
        json!([
            {"op": "create", "name": "A", "box": [100, 100, 301, 151]},
            {"op": "move", "name": "A", "center_x": 1000, "center_y": 1000},
            {"op": "create", "name": "B", "place": "2 tiles south of A"},
            {"op": "resize", "name": "B", "width": 33},
            {"op": "set_elevations", "name": "B", "elevations": ["air", "low_ground"]},
            {"op": "rename", "name": "A", "new_name": "C"},
        ]),
    );
    assert_eq!(
        result["locations"],
        json!([
            {"name": "C", "index": 1, "box": [900, 975, 1101, 1026]},
            {"name": "B", "index": 2, "box": [984, 1016, 1017, 1112], "elevations": ["low_ground", "low_air", "medium_air", "high_air"]},
        ])
    );
    assert_eq!(session.map().scenario().location(LocationId(2)).unwrap().excluded.get(), 0b110);
}

#[test]
fn a_bad_edit_refuses_the_whole_batch() {
    let session = Session::blank();
    for (bad, message) in [
        (json!({"op": "move", "name": "A"}), "edits[1]: give center_x and center_y"),
        (json!({"op": "move", "name": "A", "center_x": 5}), "give both"),
        (json!({"op": "move", "name": "A", "center_x": 5, "center_y": 5, "place": "P1"}), "not both"),
        (json!({"op": "move", "name": "A", "place": "base 9 of P1"}), "edits[1].place: cannot find"),
        (json!({"op": "resize", "name": "A", "box": [90, 90, 10, 10]}), "edits[1].box: the box [90,90,10,10] is empty"),
        (json!({"op": "resize", "name": "a", "width": 9}), "edits[1].name: unknown location"),
        (json!({"op": "remove", "name": "Anywhere"}), "every map needs Anywhere"),
        (
            json!({"op": "create", "name": "B", "place": "P1", "room_for": "nexus", "count": 900}),
            "not enough free buildable ground",
        ),
    ] {
        let error =
            session.refused("sc_edit_locations", json!({"edits": [{"op": "create", "name": "A", "place": "P1"}, bad]}));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_location_in_use_is_removed_only_by_force() {
    let session = Session::blank();
    ["A", "B", "C"].iter().for_each(|name| drop(create(&session, name)));
    ping(&session, json!("A"));
    let moved = json!({"type": "move_unit", "player": "P1", "unit": "marine", "location": "Anywhere", "destination": "A", "disabled": true});
    ping(&session, json!("C"));
    session.ok("sc_add_trigger", json!({"players": ["P1"], "conditions": [], "actions": [moved]}));
    let error = session
        .refused("sc_edit_locations", json!({"edits": [{"op": "remove", "name": "B"}, {"op": "remove", "name": "A"}]}));
    assert!(error.contains("edits[1]: location \"A\" is used by triggers 0 and 2"), "{error}");
    let result = edit(&session, json!([{"op": "remove", "name": "B"}, {"op": "remove", "name": "A", "force": true}]));
    assert_eq!((&result["removed"], &listed(&session)[1]["index"]), (&json!(["B", "A"]), &json!(3)));
}

#[test]
fn ground_that_will_not_work_is_warned_about_and_the_advice_mends_it() {
    let session = riverland();
    for (name, x, y, message) in [
        ("River", 1024, 300, "no ground that a unit can stand on (Water)"),
        ("Plateau", 1800, 200, "no start location reaches"),
        ("Bank", 1000, 300, "has its middle off the ground"),
    ] {
        let result = session.ok("sc_create_location", json!({"name": name, "center_x": x, "center_y": y}));
        assert!(result["warnings"][0]["message"].as_str().unwrap().contains(message), "{result}");
        let place = result["warnings"][0]["help"].as_str().unwrap().split('"').nth(1).unwrap();
        assert_eq!(edit(&session, json!({"op": "move", "name": name, "place": place}))["warnings"], json!([]));
    }
    let for_flyers = json!({"op": "create", "name": "Sky", "place": "1024, 300", "elevations": "air"});
    assert_eq!(edit(&session, for_flyers)["warnings"], json!([]));
    let too_high = json!({"op": "create", "name": "Low", "place": "P1", "elevations": "high_ground"});
    assert!(edit(&session, too_high)["warnings"].to_string().contains("excludes the level"));
}

#[test]
fn a_location_with_room_for_a_group_moves_and_grows() {
    let session = riverland();
    let arguments = json!({"name": "Spawn", "center_x": 1000, "center_y": 300, "room_for": "dragoon", "count": 20});
    let result = session.ok("sc_create_location", arguments);
    let [left, top, right, bottom]: [i64; 4] = serde_json::from_value(result["box"].clone()).unwrap();
    assert!((left + right) / 2 < 960 && (right - left) * (bottom - top) >= 20 * 32 * 32, "{result}");
    assert_eq!(result["warnings"], json!([]));
}
