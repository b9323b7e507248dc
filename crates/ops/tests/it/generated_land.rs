//! New maps from layouts and from descriptions.

use serde_json::json;

use crate::support::{MAP, Session, blank_map};

#[test]
fn a_layout_is_a_template_whose_regions_are_places() {
    let session = Session::empty();
    let make = |name: &str, seed: u32| {
        let request = json!({"template": "River", "tileset": "ice", "width": 64, "seed": seed, "output_name": name});
        session.ok("sc_new_from_template", request)
    };
    let made = make(MAP, 3);
    assert_eq!(
        (&made["tileset"], &made["size"], &made["seed"]),
        (&json!("Ice"), &json!({"width": 64, "height": 64}), &json!(3))
    );
    for place in made["places"].as_array().unwrap().iter().chain([&json!("halfway"), &json!("enemy's second base")]) {
        session
            .ok("sc_edit_units", json!({"edits": {"op": "place", "player": "P1", "unit": "wraith", "place": place}}));
    }
    make("same.scx", 3);
    make("other.scx", 4);
    assert!(session.read(MAP) == session.read("same.scx") && session.read(MAP) != session.read("other.scx"));
}

#[test]
fn described_land_is_made_or_refused_at_its_line() {
    let session = Session::empty();
    let land = |link: &str| {
        format!("regions.start = 'west'\nregions.mesa = {{ at = 'north-east', level = 'high' }}\nlinks = '{link}'")
    };
    let refused =
        session.refused("sc_new_from_template", json!({"land": land("bridge from start to mesa"), "output_name": "a"}));
    assert!(refused.contains("land:3:") && refused.contains("make the link a ramp"), "{refused}");

    let made =
        session.ok("sc_new_from_template", json!({"land": land("stair: ramp from mesa to start"), "output_name": MAP}));
    assert_eq!(made["places"], json!(["start", "mesa", "stair"]));
    session.ok("sc_create_location", json!({"name": "Guard", "place": "halfway from P1 to mesa"}));
}

#[test]
fn a_templates_file_wins_over_a_layout() {
    let session = Session::empty();
    session.write("templates/canyon.scx", blank_map(64, 96));
    let made = session.ok("sc_new_from_template", json!({"template": "canyon", "output_name": "a"}));
    assert_eq!((&made["from_template"], &made["size"]["height"]), (&json!("canyon.scx"), &json!(96)));
    assert_eq!(session.ok("sc_list_templates", json!({}))["layouts"].as_array().unwrap().len(), 8);
}
