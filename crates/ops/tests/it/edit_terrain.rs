//! Painting through `sc_edit_terrain`.

use serde_json::{Value, json};
use star_edit_chk::{Point, Tag};
use star_edit_terrain::{Terrain, Walker};

use crate::support::Session;

const TOOL: &str = "sc_edit_terrain";

fn terrain(session: &Session) -> Terrain {
    Terrain::new(session.map().scenario())
}

fn ground_at(session: &Session, x: i32, y: i32) -> &'static str {
    terrain(session).tile_at(Point::new(x, y)).unwrap().name()
}

fn stranded(result: &Value) -> Vec<&str> {
    let warnings = result["warnings"].as_array().unwrap().iter();
    warnings.filter(|warning| warning["rule"] == "stranded").map(|found| found["message"].as_str().unwrap()).collect()
}

/// A river from the top of the map to its bottom, between the two starts.
fn river() -> Value {
    json!({"op": "paint", "terrain": "water", "path": ["1024, 0", "1024, 2047"], "width": 256})
}

#[test]
fn each_kind_of_area_is_painted_and_undone() {
    let session = Session::blank();
    let before = session.bytes();
    let edits = json!([
        {"op": "paint", "terrain": "Mud", "box": [640, 128, 1024, 448]},
        {"op": "paint", "terrain": "high dirt", "place": "1500, 400", "radius": 200},
        {"op": "paint", "terrain": "Water", "outline": ["100, 1200", "800, 1200", "400, 1900"]},
        {"op": "paint", "terrain": "Rocky Ground", "path": ["900, 1000", "1800, 1000"]},
    ]);
    session.ok(TOOL, json!({"edits": edits}));
    let found = [(830, 290), (1500, 380), (430, 1400), (1300, 1000)].map(|(x, y)| ground_at(&session, x, y));
    assert_eq!(found, ["Mud", "High Dirt", "Water", "Rocky Ground"]);
    session.ok("sc_undo", json!({}));
    assert!(session.bytes() == before);
}

#[test]
fn a_small_stroke_makes_a_small_patch() {
    let session = Session::with_file(&crate::support::blank_map(256, 256));
    session
        .ok(TOOL, json!({"edits": {"op": "paint", "terrain": "Mud", "path": ["900, 100", "900, 8000"], "width": 64}}));
    let map = session.map();
    let changed = |tag: Tag| {
        let before = map.scenario().original_section(tag).unwrap();
        before.iter().zip(map.scenario().section(tag).unwrap()).filter(|(old, new)| old != new).count()
    };
    assert!((1..8000).contains(&changed(Tag::MTXM)), "{}", changed(Tag::MTXM));
    assert!(changed(Tag::ISOM) > 0 && changed(Tag::TILE) > 0);
}

#[test]
fn a_ramp_is_cut_into_a_plateau_of_the_same_call() {
    let session = Session::blank();
    let edits = json!([
        {"op": "paint", "terrain": "High Dirt", "place": "1024, 900", "radius": 400},
        {"op": "ramp", "place": "760, 1180", "facing": "south-west"},
    ]);
    let result = session.ok(TOOL, json!({"edits": edits}));
    assert_eq!(result["edits"][1]["facing"], "south-west");
    assert!(terrain(&session).ground(Walker::default()).connected(Point::new(1024, 900), Point::new(200, 1800)));
}

#[test]
fn later_places_are_found_on_the_new_ground() {
    let session = Session::blank();
    let on_the_way = json!({"op": "paint", "terrain": "Mud", "place": "halfway from P1 to P2", "radius": 64});
    assert!(session.refused(TOOL, json!({"edits": [river(), on_the_way]})).starts_with("edits[1].place"));
    session.ok(TOOL, json!({"edits": [river(), {"op": "bridge", "place": "1024, 1024"}, on_the_way]}));
}

#[test]
fn what_is_stranded_or_cut_off_gets_a_warning() {
    let session = Session::blank();
    session.ok(
        "sc_create_location",
        json!({"name": "Ford", "center_x": 1024, "center_y": 500, "width": 64, "height": 64}),
    );
    let marine = json!({"op": "place", "unit": "Terran Marine", "player": "P1", "x": 1024, "y": 1500});
    session.ok("sc_edit_units", json!({"edits": [marine]}));
    let result = session.ok(TOOL, json!({"edits": [river()]}));
    let [starts, unit, location] = stranded(&result)[..] else { panic!("{result}") };
    assert!(
        starts.contains("Player 1 and Player 2") && unit.contains("Marine at 1024, 1500") && location.contains("Ford")
    );

    let harmless = json!({"op": "paint", "terrain": "Mud", "box": [100, 1200, 400, 1500]});
    assert_eq!(stranded(&session.ok(TOOL, json!({"edits": [harmless]}))), [""; 0]);
}

#[test]
fn terrains_and_tiles_are_replaced_in_bulk_and_decorated() {
    let session = Session::blank();
    session.ok(TOOL, json!({"edits": [river(), {"op": "replace", "from": "Water", "to": "Mud"}]}));
    assert_eq!(ground_at(&session, 990, 1000), "Mud");
    let decorated = session.ok(TOOL, json!({"edits": {"op": "decorate", "density": 100}}));
    assert_eq!(decorated["edits"][0]["doodads_added"], session.map().scenario().doodads().len());
    assert!(!session.map().scenario().doodads().is_empty());

    let old = session.map().scenario().tile(3, 30);
    session.ok(TOOL, json!({"edits": {"op": "replace", "from": [old], "to": 96}}));
    assert_eq!(ground_at(&session, 3 * 32, 30 * 32), "Water");
    let over_loose_tiles = json!({"op": "paint", "terrain": "High Dirt", "box": [0, 800, 400, 1200]});
    assert!(session.refused(TOOL, json!({"edits": over_loose_tiles})).contains("ISOM"));
}

#[test]
fn mistakes_name_their_key_and_change_nothing() {
    let session = Session::blank();
    let mistakes = [
        (json!({"op": "paint", "terrain": "Lava", "box": [0, 0, 99, 99]}), "edits[1].terrain: ", "High Dirt"),
        (json!({"op": "paint", "terrain": "Mud"}), "edits[1]: ", "box, place and radius"),
        (json!({"op": "paint", "terrain": "Mud", "place": "P1"}), "edits[1]: ", "radius"),
        (json!({"op": "ramp", "place": "P1", "radius": 5}), "edits[1].radius: ", "place and facing"),
        (json!({"op": "door", "place": "P1"}), "edits[1]: ", "no door"),
        (json!({"op": "replace", "from": [1, 2, 3], "to": [4, 5]}), "edits[1]: ", "for all or for each"),
    ];
    for (edit, place, advice) in mistakes {
        let message = session.refused(TOOL, json!({"edits": [river(), edit]}));
        assert!(message.starts_with(place) && message.contains(advice), "{message}");
    }
}
