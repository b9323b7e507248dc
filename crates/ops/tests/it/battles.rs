//! `sc_simulate_battle`, and combat in `sc_playtest` and `sc_preview_map`.

use serde_json::{Value, json};

use crate::support::Session;

fn army(count: u32, unit: &str) -> Value {
    json!({"units": [{"unit": unit, "count": count}]})
}

#[test]
fn a_ramp_turns_a_battle() {
    let fight = |ground: &str| {
        let arguments = json!({"map": null, "attacker": army(14, "hydralisk"), "defender": army(18, "marine"), "ground": ground, "runs": 4});
        Session::empty().ok("sc_simulate_battle", arguments)
    };
    let (open, ramp) = (fight("open"), fight("ramp"));
    assert!(open["defender"]["left"].as_f64() < ramp["defender"]["left"].as_f64(), "{open} {ramp}");
    assert_eq!((&ramp["defender"]["wins"], &ramp["draws"]), (&json!(4), &json!(0)));
    assert!(ramp.to_string().contains("reconstruction"));
}

#[test]
fn a_battle_past_the_limits_is_refused_at_its_argument() {
    let refusal = |attacker: Value, runs: u32| {
        let arguments = json!({"map": null, "attacker": attacker, "defender": army(1, "marine"), "runs": runs});
        Session::empty().refused("sc_simulate_battle", arguments)
    };
    assert!(refusal(army(u32::MAX, "zergling"), 1).contains("attacker.units"));
    assert!(refusal(army(1, "zerglong"), 1).contains("attacker.units[0].unit"));
    assert!(refusal(army(1, "zergling"), 100_000).contains("runs"));
}

#[test]
fn a_skill_plays_the_map_and_any_moment_has_a_picture() {
    let session = Session::blank();
    let raid = r#"
        Trigger("P1"){ Conditions: Always(); Actions: Create Unit("P1", "Marine", 8, "Anywhere"); Create Unit("P2", "Spawning Pool", 1, "Anywhere"); Create Unit("P2", "Zergling", 2, "Anywhere"); }
        Trigger("P1"){ Conditions: Deaths("P2", "Zergling", At least, 2); Actions: Victory(); }"#;
    session.ok("sc_edit_triggers", json!({"edits": [{"op": "insert", "text": raid}]}));
    assert_eq!(session.ok("sc_playtest", json!({"until_seconds": 60}))["outcome"], "none");
    let played = session.ok("sc_playtest", json!({"combat": true, "skill": "average", "until_seconds": 60}));
    assert_eq!(played["outcome"], "victory");
    assert!(played["fights"][0]["losses"].to_string().contains("Zergling"), "{played}");

    let picture = |at_seconds: u32| {
        format!("{:?}", session.call("sc_preview_map", json!({"at_seconds": at_seconds, "size": 400})).unwrap())
    };
    assert!(!picture(1).contains("when the game ends") && picture(600).contains("when the game ends"));
}
