//! The example script makes a mission that has no faults, and can be won and lost.

use serde_json::json;

use crate::support::{Sandbox, checkout};

#[test]
fn the_first_mission_is_sound() {
    let sandbox = Sandbox::new();
    let script = checkout("examples/first-mission.jsonl");
    let build = || sandbox.run(&["call", "--script", script.to_str().unwrap()]).ok();
    let built = build();
    assert!(!built.stdout.contains("warning") && built.stderr.is_empty(), "{built:?}");
    let saved = built.stdout.lines().last().unwrap().strip_prefix("Saved ").unwrap();
    let bytes = std::fs::read(saved).unwrap();

    assert_eq!(sandbox.run(&["lint", "--json", saved]).ok().json()["findings"], json!([]));
    let played = sandbox.run(&["playtest", "--search", "--json", saved]).ok().json();
    let endings = played["endings"].as_array().unwrap().iter();
    let endings: Vec<_> = endings.map(|ending| json!([ending["kind"], ending["verdict"]])).collect();
    assert_eq!(endings, [json!(["defeat", "reached"]), json!(["victory", "reached"])]);

    build();
    assert!(std::fs::read(saved).unwrap() == bytes, "a second run gives the same file");
}
