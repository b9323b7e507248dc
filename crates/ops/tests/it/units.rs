//! Listing and editing placed units.

use serde_json::{Value, json};
use star_edit_chk::{IntoBytes, Player, Point, Sprite, Tag, UnitType};
use star_edit_ops::MAX_PLACEMENT_EDITS;
use star_edit_terrain::Terrain;

use crate::support::Session;
use crate::terrain::riverland;

fn edit(session: &Session, edits: Value) -> Value {
    session.ok("sc_edit_units", json!({"edits": edits}))
}

fn list(session: &Session, filter: Value) -> Vec<Value> {
    session.ok("sc_list_units", filter)["units"].as_array().unwrap().clone()
}

fn place(unit: &str, player: &str, x: i32, y: i32) -> Value {
    json!({"op": "place", "unit": unit, "player": player, "x": x, "y": y})
}

#[test]
fn a_placed_unit_is_listed_with_what_sets_it_apart() {
    let session = Session::blank();
    let ghost = json!({"op": "place", "unit": "ghost", "player": 1, "x": 700, "y": 800, "hit_points": 40, "energy": 100, "cloaked": true});
    let expected = json!([{"index": 2, "unit": "Terran Ghost", "player": "PLAYER_2", "x": 700, "y": 800, "hit_points": 40, "energy": 100, "cloaked": true}]);
    assert_eq!(edit(&session, ghost)["units"], expected);
    session.saved();
    assert_eq!(json!(list(&session, json!({"map": "saved.scx", "unit": "Men"}))), expected);
}

#[test]
fn a_whole_base_is_placed_by_description_and_nothing_overlaps() {
    let session = riverland();
    let at_home =
        |unit: &str, count: u32| json!({"op": "place", "unit": unit, "player": "P1", "count": count, "place": "P1"});
    let result = edit(
        &session,
        json!([
            {"op": "resources", "place": "P1", "resources": 900},
            at_home("command center", 1), at_home("comsat station", 1), at_home("refinery", 1), at_home("barracks", 3), at_home("marine", 40),
        ]),
    );
    assert_eq!((&result["unit_count"], &result["warnings"]), (&json!(2 + 9 + 2 + 3 + 40), &json!([])));
    assert_eq!(
        list(&session, json!({"unit": "command center"}))[0],
        json!({"index": 11, "unit": "Terran Command Center", "player": "PLAYER_1", "x": 320, "y": 304, "link": 12})
    );
    assert_eq!(list(&session, json!({"unit": "refinery"}))[0]["resources"], 5000);
    assert_eq!(
        list(&session, json!({"player": "neutral"})).iter().map(|field| field["resources"].clone()).collect::<Vec<_>>(),
        vec![json!(900); 8]
    );
    let mut terrain = Terrain::new(session.map().scenario());
    let objects = terrain.objects().to_vec();
    terrain.retain_objects(|_| false);
    for object in objects {
        assert_eq!(terrain.fits(object.unit, object.position), Ok(()));
        terrain.add_object(object);
    }
}

#[test]
fn coordinates_are_obeyed_with_a_warning_and_a_place_finds_ground() {
    let session = riverland();
    for (bad, message) in [
        (place("marine", "P1", 1024, 300), "unwalkable"),
        (place("pylon", "P1", 1024, 320), "no player could have built it"),
        (json!({"op": "start", "player": "P2", "x": 1024, "y": 496}), "no town hall could be built"),
    ] {
        let result = edit(&session, bad);
        assert_eq!(result["units"][0]["x"], 1024);
        assert!(result["warnings"].to_string().contains(message), "{result}");
    }
    let result = edit(
        &session,
        json!([{"op": "move", "index": [2, 3], "place": "1000, 300"}, {"op": "start", "player": "P2", "place": "south-east"}]),
    );
    assert_eq!(result["warnings"], json!([]));
    assert!(result["units"][1]["x"].as_i64().unwrap() < 960 && result["units"][2]["x"].as_i64().unwrap() < 960);
    let lurking = json!({"op": "place", "unit": "lurker", "player": "P2", "x": 1024, "y": 700, "burrowed": true});
    assert!(edit(&session, lurking)["warnings"].to_string().contains("will delete it"));
    let twice = edit(&session, json!([place("zealot", "P1", 500, 900), place("zealot", "P1", 505, 900)]));
    assert!(twice["warnings"][0]["message"].as_str().unwrap().contains("overlaps the Protoss Zealot at 500, 900"));
}

#[test]
fn indices_mean_the_list_before_the_call_and_results_the_list_after_it() {
    let session = Session::blank();
    edit(
        &session,
        json!([place("marine", "P1", 100, 900), place("ghost", "P1", 200, 900), place("medic", "P1", 300, 900)]),
    );
    let result = edit(
        &session,
        json!([{"op": "remove", "index": 2}, {"op": "change", "index": 4, "player": "P2"}, place("scv", "P1", 100, 900)]),
    );
    let changed: Vec<Value> = result["units"]
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| json!([unit["index"], unit["unit"], unit["player"]]))
        .collect();
    assert_eq!(json!(changed), json!([[3, "Terran Medic", "PLAYER_2"], [4, "Terran SCV", "PLAYER_1"]]));
    assert_eq!((&result["removed"], &result["warnings"]), (&json!(1), &json!([])));
    let twice = json!({"edits": [{"op": "remove", "index": 2}, {"op": "remove", "index": 2}]});
    assert!(session.refused("sc_edit_units", twice).contains("edits[1].index: there is no unit 2"));
}

#[test]
fn a_filter_moves_a_group_in_formation_and_spares_the_start_location() {
    let session = Session::blank();
    edit(
        &session,
        json!([place("marine", "P1", 100, 900), place("marine", "P1", 200, 940), place("marine", "P2", 300, 900)]),
    );
    edit(&session, json!({"op": "move", "where": {"player": "P1"}, "x": 1000, "y": 1000}));
    session.ok("sc_create_location", json!({"name": "Camp", "place": "1000, 1000"}));
    let camped: Vec<Value> =
        list(&session, json!({"location": "Camp"})).iter().map(|unit| json!([unit["x"], unit["y"]])).collect();
    assert_eq!(json!(camped), json!([[950, 980], [1050, 1020]]));
    assert_eq!(edit(&session, json!({"op": "remove", "where": {"player": "P1"}}))["removed"], 2);
    assert_eq!(session.map().scenario().start_locations().next(), Some((Player(0), Point::new(320, 304))));
    assert!(
        edit(&session, json!({"op": "remove", "where": {"player": "P5"}}))["notes"]
            .to_string()
            .contains("No unit matched")
    );
}

#[test]
fn canals_placed_in_one_call_can_be_linked() {
    let mut exit = place("nydus canal", "P2", 1200, 1200);
    exit["link"] = 2.into();
    let result = edit(&Session::blank(), json!([place("nydus canal", "P2", 800, 800), exit]));
    assert_eq!((&result["units"][0]["link"], &result["units"][1]["link"]), (&json!(3), &json!(2)));
}

#[test]
fn units_placed_as_sprites_are_listed_and_edited() {
    let session = Session::with_scenario(|scenario| {
        let door = Sprite {
            id: UnitType::LEFT_PIT_DOOR.0.into(),
            x: 64.into(),
            y: 64.into(),
            flags: 0xA000.into(),
            ..Sprite::default()
        };
        scenario.section_mut(Tag::THG2).extend([Sprite { flags: 0x1000.into(), ..door }, door].as_bytes());
    });
    let door = json!({"sprite": 1, "unit": "Left Pit Door", "player": "PLAYER_12", "x": 64, "y": 64, "disabled": true});
    assert_eq!(list(&session, json!({"offset": 2})), [door]);
    assert_eq!(edit(&session, json!({"op": "move", "sprite": 1, "x": 900, "y": 900}))["units"][0]["x"], 900);
    assert!(
        session.refused("sc_edit_units", json!({"edits": {"op": "remove", "sprite": 0}})).contains("edits[0].sprite")
    );
    assert_eq!(edit(&session, json!({"op": "remove", "sprite": 1}))["removed"], 1);
}

#[test]
fn long_lists_are_cut_and_tallied() {
    let session = Session::blank();
    let result =
        edit(&session, json!({"op": "place", "unit": "zergling", "player": "P2", "count": 500, "place": "center"}));
    assert!(result["placed_or_changed"] == 500 && format!("{result:#}").len() < 8192);
    let listed = session.ok("sc_list_units", json!({}));
    assert_eq!((&listed["total"], &listed["tally"][0]), (&json!(502), &json!("Player 2: 500 Zerg Zergling")));
    assert!(listed["next_offset"].is_u64() && format!("{listed:#}").len() < 8192);
}

#[test]
fn a_bad_edit_refuses_the_whole_batch() {
    let session = riverland();
    for (bad, message) in [
        (place("marin", "P1", 9, 9), "edits[1].unit: unknown unit \"marin\""),
        (place("Any unit", "P1", 9, 9), "not one type"),
        (place("marine", "Force 1", 9, 9), "edits[1].player"),
        (place("marine", "P1", 9000, 9), "outside the map"),
        (place("nexus", "P1", 9, 9), "x from 64"),
        (json!({"op": "place", "unit": "marine", "place": "P1"}), "give the player"),
        (json!({"op": "place", "unit": "marine", "player": "P1"}), "give x and y"),
        (json!({"op": "place", "unit": "marine", "player": "P1", "place": "P1", "count": 0}), "count: use 1 to 1700"),
        (
            json!({"op": "place", "unit": "marine", "player": "P1", "place": "P1", "burrowed": true}),
            "cannot be burrowed",
        ),
        (json!({"op": "place", "unit": "extractor", "player": "P1", "place": "P1"}), "free geysers"),
        (json!({"op": "start", "player": "P9", "place": "center"}), "Player 1 to Player 8"),
        (json!({"op": "resources", "place": "P1", "minerals": 1500}), "resources sets how much each holds"),
        (json!({"op": "resources", "place": "P1", "side": "left"}), "north, north-east"),
        (json!({"op": "resources", "x": 1024, "y": 300}), "the nearest spot with room"),
        (json!({"op": "remove"}), "say which units"),
        (json!({"op": "remove", "where": {}}), "say which units"),
        (json!({"op": "remove", "where": {"player": "P1"}, "unit": "ghost"}), "inside where"),
        (json!({"op": "remove", "where": {"player": "P1"}, "count": 1}), "count is for place only"),
        (json!({"op": "change", "index": 2}), "give something to change"),
        (json!({"op": "move", "index": 2, "x": i32::MAX, "y": 0}), "x from 0 to 2047"),
    ] {
        let error = session.refused("sc_edit_units", json!({"edits": [place("marine", "P1", 500, 900), bad]}));
        assert!(error.contains(message), "{error}");
    }
    let many = vec![place("marine", "P1", 500, 900); MAX_PLACEMENT_EDITS + 1];
    assert!(session.refused("sc_edit_units", json!({"edits": many})).contains("limit of 2000"));
    let stale = json!({"edits": place("marine", "P1", 500, 900), "expected_revision": 7});
    assert!(session.refused("sc_edit_units", stale).contains("revision"));
}
