//! `sc_lint_map`, the warnings of edits, and the totals of a save.

use serde_json::{Value, json};

use crate::support::{Session, blank_map};

fn session() -> Session {
    let session = Session::blank();
    session.ok("sc_create_location", json!({"name": "A", "center_x": 500, "center_y": 500}));
    session
}

fn rules(findings: &Value) -> Vec<&str> {
    findings.as_array().unwrap().iter().map(|finding| finding["rule"].as_str().unwrap()).collect()
}

fn once(owner: &str, action: Value) -> Value {
    json!({"players": [owner], "conditions": [], "actions": [action], "preserve": false})
}

fn create(player: &str, unit: &str, amount: u8) -> Value {
    json!({"type": "create_unit", "player": player, "unit": unit, "amount": amount, "location": "A"})
}

fn endless_wave() -> Value {
    json!({"players": ["PLAYER_2"], "conditions": [{"type": "elapsed_time", "seconds": 60}], "actions": [create("PLAYER_2", "ZERG_ZERGLING", 6)]})
}

#[test]
fn a_doubtful_trigger_is_added_with_a_warning_and_can_be_saved() {
    let text = || json!({"type": "display_text", "text": "Hello"});
    let sound = |path| once("PLAYER_1", json!({"type": "play_wav", "wav_path": path}));
    let cases = [
        (once("PLAYER_1", create("PLAYER_1", "TERRAN_MARINE", 0)), Some("create-count-zero")),
        (once("PLAYER_1", create("PLAYER_1", "ANY_UNIT", 1)), Some("uncreatable-unit")),
        (once("PLAYER_1", create("PLAYER_5", "TERRAN_MARINE", 1)), Some("create-for-absent-player")),
        (once("FOES", text()), Some("no-runner")),
        (once("CURRENT_PLAYER", text()), Some("no-runner")),
        (once("NONE", text()), Some("no-runner")),
        (once("PLAYER_12", text()), Some("no-runner")),
        (once("PLAYER_2", json!({"type": "run_ai_script", "ai_script": "xxxx"})), Some("unknown-script")),
        (sound("staredit\\wav\\nowhere.wav"), Some("missing-sound")),
        (sound("sound\\Misc\\Buzz.wav"), None),
        (once("ALL_PLAYERS", create("PLAYER_1", "JIM_RAYNOR_MARINE", 1)), Some("runs-once-per-player")),
        (endless_wave(), Some("fires-every-cycle")),
        (once("PLAYER_2", text()), Some("nobody-sees-it")),
        (once("PLAYER_1", text()), None),
    ];
    let (session, count) = (session(), cases.len());
    for (index, (trigger, rule)) in cases.into_iter().enumerate() {
        let warnings = &session.ok("sc_add_trigger", trigger.clone())["warnings"];
        assert_eq!(rules(warnings), Vec::from_iter(rule), "{trigger}");
        assert!(rule.is_none() || warnings[0]["trigger"] == index);
    }
    assert_eq!(session.saved().scenario().triggers().len(), count);
}

#[test]
fn an_unknown_script_is_answered_with_near_ones() {
    let result = session().ok("sc_add_trigger", once("P2", json!({"type": "run_ai_script", "ai_script": "Suix"})));
    assert!(result["warnings"][0]["message"].as_str().unwrap().contains("Suic (Send All Units"), "{result}");
}

#[test]
fn many_findings_are_cut_short_in_an_edit_and_paged_by_the_tool() {
    let session = session();
    let edit =
        session.ok("sc_edit_triggers", json!({"edits": [{"op": "insert", "triggers": vec![endless_wave(); 100]}]}));
    assert_eq!(rules(&edit["warnings"]).len(), 8);
    assert!(edit["notes"].to_string().contains("92 more warnings"));

    let first = session.ok("sc_lint_map", json!({"severity": "error"}));
    assert_eq!((&first["errors"], &first["total"]), (&json!(101), &json!(101)));
    assert_eq!(first["by_rule"], json!({"fires-every-cycle": 100, "no-victory": 1}));
    assert!(format!("{first:#}").len() < 8 * 1024);
    let second = session.ok("sc_lint_map", json!({"severity": "error", "offset": first["next_offset"]}));
    assert_eq!(second["findings"][0]["trigger"], first["next_offset"].as_u64().unwrap() - 1);
}

#[test]
fn rules_can_be_chosen_and_silenced_but_not_misspelt() {
    let session = session();
    assert_eq!(rules(&session.ok("sc_lint_map", json!({}))["findings"]), ["no-victory", "no-defeat", "no-objectives"]);
    assert_eq!(rules(&session.ok("sc_lint_map", json!({"rules": "no-defeat"}))["findings"]), ["no-defeat"]);
    let silenced = session.ok("sc_lint_map", json!({"allow": ["no-victory"]}));
    assert_eq!((&silenced["errors"], &silenced["silenced"]), (&json!(0), &json!(1)));
    assert_eq!(session.ok("sc_lint_map", json!({"kind": "melee"}))["errors"], 0);
    assert!(session.refused("sc_lint_map", json!({"allow": "no-victry"})).contains("no-victory"));
    assert!(session.refused("sc_lint_map", json!({"severity": "fatal"})).contains("warning"));
}

#[test]
fn a_save_gives_the_totals_and_is_not_blocked() {
    let saved = session().ok("sc_save_map", json!({"output_name": "out"}));
    assert_eq!(
        (&saved["ok"], &saved["lint"]["errors"], &saved["lint"]["warnings"]),
        (&json!(true), &json!(1), &json!(2))
    );
    assert!(saved["lint"]["first"].as_str().unwrap().starts_with("no-victory"));
}

#[test]
fn the_next_mission_is_looked_for_in_the_folder() {
    let session = session();
    let actions = json!([{"type": "set_next_scenario", "scenario": "two.scx"}, {"type": "victory"}]);
    session.ok("sc_add_trigger", json!({"players": ["P1"], "conditions": [], "actions": actions, "preserve": false}));
    let message =
        || session.ok("sc_lint_map", json!({"rules": "next-scenario-missing"}))["findings"][0]["message"].to_string();
    assert!(message().contains("is not in this map's folder"));
    session.write("TWO.scx", "no map");
    assert!(message().contains("cannot be read"));
    session.write("TWO.scx", blank_map(64, 64));
    assert_eq!(message(), "null");
}

#[test]
fn an_overview_of_many_triggers_fits_one_page_and_can_be_narrowed() {
    let session = session();
    let step = |number: usize| {
        let switch = |offset: usize| format!("A rather long name for step {}", (number + offset) % 200);
        json!({
            "players": ["P1"],
            "conditions": [{"type": "switch", "switch": switch(0)}],
            "actions": [{"type": "set_switch", "switch": switch(1)}],
        })
    };
    session.ok(
        "sc_edit_triggers",
        json!({"edits": [{"op": "insert", "triggers": (0..400).map(step).collect::<Vec<_>>()}]}),
    );
    let whole = session.ok("sc_list_triggers", json!({"format": "overview"}));
    assert!((7000..8 * 1024).contains(&format!("{whole:#}").len()), "{whole:#}");

    let part =
        session.ok("sc_list_triggers", json!({"format": "overview", "switch": "A rather long name for step 150"}));
    assert!(part["text"].as_str().unwrap().contains("step 150: set 149,349; read 150,350"), "{part}");
    assert!(session.refused("sc_list_triggers", json!({"format": "overview", "briefing": true})).contains("summary"));
}
