//! The probe, the preview, and the examples and picture of `docs/terrain.md`.

use std::path::Path;

use serde_json::{Value, json};
use star_edit_chk::{Tag, Tileset};
use star_edit_ops::{MAX_PROBES, Output};
use star_edit_terrain::{Kind, Tile};

use crate::support::Session;

const DIRT: u16 = 0x20;
const HIGH_DIRT: u16 = 0x40;
const WATER: u16 = 0x60;
const CLIFF: u16 = 1033;
const RAMP: u16 = 17300;

fn with_tiles(side: u16, tile: impl Fn(i32, i32) -> u16) -> Session {
    Session::with_scenario(|scenario| {
        *scenario = star_edit_chk::Scenario::blank(Tileset::JUNGLE, side, side).unwrap();
        let side = i32::from(side);
        *scenario.section_mut(Tag::MTXM) =
            (0..side * side).flat_map(|at| tile(at % side, at / side).to_le_bytes()).collect();
    })
}

/// A river runs from x = 960 to 1088, with a ford one tile wide at y = 1040. The north-east corner, from 1600 across and up to
/// 448, is a plateau with no ramp. One tile, at 48, 1616, is unknown. P1 starts at 320, 304 and P2 at 1728, 1712.
pub(crate) fn riverland() -> Session {
    with_tiles(64, |x, y| match (x, y) {
        (1, 50) => 0x7FF0,
        (30..34, _) if y != 32 => WATER,
        (50.., ..14) => HIGH_DIRT,
        (48.., ..16) => CLIFF,
        _ => DIRT,
    })
}

fn preview(session: &Session, arguments: Value) -> (Vec<u8>, String) {
    match session.call("sc_preview_map", arguments).unwrap() {
        Output::Image { png, caption } => (png, caption),
        Output::Json(result) => panic!("no picture: {result}"),
    }
}

fn decoded(png: &[u8]) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

#[test]
fn points_tell_the_ground_and_who_reaches_it() {
    let points = json!([{"x": 500, "y": 500}, {"x": 1800, "y": 200}, {"x": 970, "y": 300}, {"x": 48, "y": 1616}]);
    let result = riverland().ok("sc_probe_terrain", json!({"points": points}));
    let facts = |point: &Value| json!(["walkable", "buildable", "level", "terrain", "reaches"].map(|key| &point[key]));
    let found: Vec<Value> = result["points"].as_array().unwrap().iter().map(facts).collect();
    assert_eq!(found[0], json!([true, true, 0, "Dirt", ["PLAYER_1", "PLAYER_2"]]));
    assert_eq!(found[1], json!([true, true, 1, "High Dirt", []]));
    assert_eq!(found[2], json!([false, false, 0, "Water", []]));
    assert_eq!(result["points"][2]["nearest_ground"], "948, 300");
    assert_eq!((&found[3][3], &result["points"][3]["unknown"]), (&json!("Unknown"), &json!(true)));
}

#[test]
fn reach_depends_on_the_unit_and_on_obstacles() {
    let session = riverland();
    let reach = |unit| {
        let point = &session.ok("sc_probe_terrain", json!({"places": "P1", "unit": unit}))["places"][0];
        ["reaches", "reaches_with_obstacles"].map(|key| point[key].as_array().unwrap().len())
    };
    assert_eq!([reach("marine"), reach("ultralisk")], [[2, 2], [1, 1]]);
    session
        .ok("sc_edit_units", json!({"edits": {"op": "place", "unit": "MINERAL_FIELD_TYPE_1", "x": 1024, "y": 1040}}));
    assert_eq!([reach("marine"), reach("wraith")], [[2, 1], [2, 2]]);
    let route =
        &session.ok("sc_probe_terrain", json!({"routes": {"from": "P1", "to": "P2"}, "obstacles": true}))["routes"][0];
    assert_eq!((&route["connected"], &route["why_not"]), (&json!(false), &json!("placed obstacles shut every way")));
}

#[test]
fn a_route_has_its_length_its_path_and_its_narrow_point() {
    let result = riverland()
        .ok("sc_probe_terrain", json!({"routes": [{"from": "P1", "to": "P2"}, {"from": "P1", "to": "1800, 200"}]}));
    let route = &result["routes"][0];
    // To the ford, across it and on: 970 + 128 + 925.
    assert!((2000..2060).contains(&route["distance"].as_u64().unwrap()), "{route}");
    assert_eq!((&route["path"][0], &route["narrow_points"][0]["width"]), (&json!("324, 308"), &json!(32)));
    assert_eq!((&result["routes"][1]["connected"], &result["routes"][1]["distance"]), (&json!(false), &Value::Null));
}

#[test]
fn a_location_is_summed_up_and_room_is_found_beside_it() {
    let session = riverland();
    session.ok("sc_edit_locations", json!({"edits": {"op": "create", "name": "Bank", "box": [928, 320, 1056, 448]}}));
    let bank = &session.ok("sc_probe_terrain", json!({"locations": ["Bank"], "unit": "barracks"}))["locations"][0];
    assert_eq!(
        json!([bank["walkable"], bank["walkable_percent"], bank["terrain"], bank["fits"]]),
        json!([false, 25, "Water", false])
    );
    assert!(bank["nearest_room"]["box"][2].as_i64().unwrap() <= 960, "{bank}");
}

#[test]
fn bases_are_numbered_as_places_count_them() {
    let session = riverland();
    let edits = json!([{"op": "resources", "x": 512, "y": 1296}, {"op": "resources", "x": 1728, "y": 240, "minerals": 5, "geysers": 0}]);
    session.ok("sc_edit_units", json!({"edits": edits}));
    let result = session.ok("sc_probe_terrain", json!({"bases_from": "P1", "places": ["base 2 of P1"]}));
    let bases: Vec<Value> =
        result["bases"].as_array().unwrap().iter().map(|it| json!([it["base"], it["minerals"], it["start"]])).collect();
    assert_eq!(json!(bases), json!([[1, 0, "PLAYER_1"], [2, 8, null], [3, 0, "PLAYER_2"], [null, 5, null]]));
    assert_eq!(json!([result["places"][0]["x"], result["places"][0]["y"]]), json!([512, 1296]));
}

#[test]
fn the_land_is_described_for_those_who_cannot_see_pictures() {
    let session = riverland();
    let land = session.ok("sc_probe_terrain", json!({}))["terrain"].clone();
    assert!(
        land.to_string().contains("narrowest 32 px")
            && land.to_string().contains("unknown, and taken to be blocked: 1")
    );
    assert_eq!(session.ok("sc_describe_map", json!({}))["terrain"], land);
}

#[test]
fn bad_questions_are_refused_with_their_field() {
    let session = riverland();
    session.ok("sc_create_location", json!({"name": "Harbour", "place": "P1"}));
    for (tool, arguments, message) in [
        (
            "sc_probe_terrain",
            json!({"points": [{"x": 1, "y": 1}, {"x": 2048, "y": 0}]}),
            "points[1]: 2048, 0 is outside the map",
        ),
        ("sc_probe_terrain", json!({"places": ["near Harbor"]}), "\"Harbour\""),
        ("sc_probe_terrain", json!({"routes": [{"from": "P1", "to": "P3"}]}), "routes[0].to: cannot find \"P3\""),
        ("sc_probe_terrain", json!({"unit": "Men"}), "unit: Men is not one type"),
        ("sc_probe_terrain", json!({"count": 3}), "count: give unit too"),
        ("sc_probe_terrain", json!({"places": vec!["P1"; MAX_PROBES + 1]}), "over the limit of 100"),
        (
            "sc_preview_map",
            json!({"region": [3000, 0, 4000, 100]}),
            "region: the box [3000,0,4000,100] is outside the map",
        ),
        ("sc_preview_map", json!({"region": [500, 500, 100, 100]}), "is empty"),
        ("sc_preview_map", json!({"region": [0, 0, 9, 9], "around": "P1"}), "either region, or around"),
        ("sc_preview_map", json!({"layers": ["unit"]}), "units"),
    ] {
        let error = session.refused(tool, arguments);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_preview_is_bounded_and_its_caption_has_what_the_picture_cannot_show() {
    let session = riverland();
    session.ok("sc_create_location", json!({"name": "기지", "place": "P1"}));
    let routes = json!([{"from": "기지", "to": "1800, 200"}, {"from": "P1", "to": "P2"}]);
    let (png, caption) = preview(&session, json!({"size": 4000, "routes": routes, "around": "기지", "radius": 400}));
    let (width, height, _) = decoded(&png);
    assert!((900..=1024).contains(&width.max(height)));
    for fact in [
        "x 0 to 720 and y 0 to 704",
        "#1 \"기지\"",
        "no ground route from \"기지\"",
        "The pink route, \"P1\" to \"P2\"",
    ] {
        assert!(caption.contains(fact), "{caption}");
    }
}

/// Smooth noise from -100 to 100, in whole numbers so that it is the same everywhere.
fn noise(x: i32, y: i32, period: i32) -> i32 {
    let corner = |dx: i32, dy: i32| {
        let seed = ((x / period + dx) * 7919 + (y / period + dy) * 104_729 + period) as u32;
        ((seed ^ seed >> 7).wrapping_mul(2_654_435_761) >> 16) as i32 % 201 - 100
    };
    let blend = |a: i32, b: i32, at: i32| a + (b - a) * (at % period) / period;
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}

/// The map of the manual: two plateaus with ramps, a river with two fords, a lake with an island, and a mesa.
fn twin_fords() -> Session {
    let first = |kind, walk| {
        (0..0x8000).find(|&id| {
            let tile = Tile::of(Tileset::JUNGLE, id);
            (tile.kind(), tile.walk_mask(), tile.level(), tile.is_ramp(), tile.is_buildable())
                == (kind, walk, 0, false, false)
        })
    };
    let (shore, rough) = (first(Kind::Shore, 0).unwrap(), first(Kind::Ground, 0xFFFF).unwrap());
    with_tiles(128, |x, y| {
        // Distances are in tenths of a tile.
        let wobble = noise(x, y, 11) / 4 + noise(x, y, 4) / 12;
        let from = |cx: i32, cy: i32| (((x - cx).pow(2) + (y - cy).pow(2)) * 100).isqrt();
        let plateau = [(14, 14, 270), (114, 114, 270), (112, 56, 100), (20, 70, 90)]
            .map(|(cx, cy, radius)| radius - from(cx, cy) + wobble);
        let plateau = plateau.into_iter().max().unwrap();
        let river = 42 - ((x + y - 127) * 7 + noise(x, y, 24) / 2).abs() + wobble / 3;
        let river = river.min(from(116, 10) - 125);
        let lakes = (250 - from(116, 8)).min(from(116, 10) - 125).max(200 - from(8, 122)) + wobble / 2;
        let (on_ramp, on_ford) =
            ((x - y).abs() <= 2 || (x < 20 && (y - 70).abs() <= 1), (x - y - 36).abs() <= 3 || (y - x - 44).abs() <= 2);
        match river.max(lakes) {
            0.. if on_ford => rough,
            14.. => WATER,
            0.. => shore,
            _ if plateau > 22 => HIGH_DIRT,
            _ if plateau > 0 => {
                if on_ramp {
                    RAMP
                } else {
                    CLIFF
                }
            }
            _ if river > -50 && noise(x, y, 7) > -20 => rough,
            _ => DIRT,
        }
    })
}

#[test]
fn the_examples_of_the_manual_run_and_make_its_picture() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let (session, page) = (twin_fords(), std::fs::read_to_string(docs.join("terrain.md")).unwrap());
    session.ok("sc_set_settings", json!({"title": "Twin Fords"}));
    let mut picture = None;
    for example in page.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        for call in serde_json::Deserializer::from_str(example).into_iter::<Value>() {
            let call = call.unwrap();
            match session.call(call["tool"].as_str().unwrap(), call["arguments"].clone()).unwrap() {
                Output::Image { png, .. } => picture = picture.or(Some(png)),
                Output::Json(result) => assert!(result["warnings"].as_array().is_none_or(Vec::is_empty), "{result:#}"),
            }
        }
    }
    let (path, picture) = (docs.join("preview.png"), picture.unwrap());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &picture).unwrap();
    }
    let (made, kept) = (decoded(&picture), decoded(&std::fs::read(path).unwrap()));
    // Processors may round the edges of letters differently.
    let same = (made.0, made.1) == (kept.0, kept.1) && made.2.iter().zip(&kept.2).all(|(a, b)| a.abs_diff(*b) <= 2);
    assert!(same, "docs/preview.png is stale; run this test with UPDATE_DOCS=1");
}
